/* Layers that are put together from others. The contracts are in forge/conv.h. */
#include "forge/batch_norm.h"
#include "forge/conv.h"
#include "forge/sequential.h"

// @solution
static Tensor *batch_norm2d_forward(Module *self, Tensor *x) {
  const Tensor *weight = module_parameter(self, "weight");
  if (weight == NULL) {
    return NULL;
  }
  const int64_t *dims = x->shape.dims;
  if (x->shape.rank != 4 || dims[1] != tensor_numel(weight)) {
    error_set(ERROR_VALUE, "expected pictures whose channels are %s, got %s",
              shape_text(weight->shape).text, shape_text(x->shape).text);
    return NULL;
  }
  Tensor *rows = tensor_reshape(x, SHAPE(dims[0], dims[1], dims[2] * dims[3]));
  return tensor_reshape(batch_norm_forward(self, rows), x->shape);
}

// @solution
static const ModuleType BATCH_NORM2D = {.name = "BatchNorm2d", .forward = batch_norm2d_forward};

// @exercise
Module *batch_norm2d_new(int64_t channels) {
  return batch_norm_of_type(&BATCH_NORM2D, channels);
}

// @solution
static Tensor *call_child(Module *self, const char *name, Tensor *x) {
  return module_call(module_child(self, name), x);
}

// @solution
static Tensor *residual_forward(Module *self, Tensor *x) {
  Tensor *hidden = tensor_relu(call_child(self, "bn1", call_child(self, "conv1", x)));
  Tensor *change = call_child(self, "bn2", call_child(self, "conv2", hidden));
  if (change == NULL) {
    return NULL;
  }
  Tensor *shortcut = module_has(self, "downsample") ? call_child(self, "downsample", x) : x;
  return tensor_relu(tensor_add(change, shortcut));
}

// @solution
static const ModuleType RESIDUAL_BLOCK = {.name = "ResidualBlock", .forward = residual_forward};

// @solution
/* Padded so that with stride 1 the picture keeps its size. */
static Module *square_conv(int64_t in, int64_t out, int64_t size, int64_t stride, Random *random) {
  ConvWindow window = {.height = size, .width = size, .stride = stride, .padding = size / 2};
  return conv2d_new(in, out, window, false, random);
}

// @exercise
Module *residual_block_new(int64_t in, int64_t out, int64_t stride, Random *random) {
  Module *block = module_new(&RESIDUAL_BLOCK);
  bool ok = module_set_child(block, "conv1", square_conv(in, out, 3, stride, random)) &&
            module_set_child(block, "bn1", batch_norm2d_new(out)) &&
            module_set_child(block, "conv2", square_conv(out, out, 3, 1, random)) &&
            module_set_child(block, "bn2", batch_norm2d_new(out));
  if (ok && (stride != 1 || in != out)) {
    Module *downsample = SEQUENTIAL(square_conv(in, out, 1, stride, random), batch_norm2d_new(out));
    ok = module_set_child(block, "downsample", downsample);
  }
  return ok ? block : NULL;
}
