/* Layers that are put together from others. The contracts are in forge/conv.h. */
#include "forge/batch_norm.h"
#include "forge/conv.h"
#include "forge/sequential.h"

/* ---- BatchNorm2d ---- */

/* Week 6's batch norm, with each channel's pixels in one row. It also checks the channels. */
static Tensor *batch_norm2d_forward(Module *self, Tensor *x) {
  if (x->shape.rank != 4) {
    error_set(ERROR_VALUE, "BatchNorm2d needs pictures [n, c, h, w], got %s",
              shape_text(x->shape).text);
    return NULL;
  }
  const int64_t *dims = x->shape.dims;
  Tensor *rows = tensor_reshape(x, SHAPE(dims[0], dims[1], dims[2] * dims[3]));
  Tensor *y = batch_norm_forward(self, rows);
  if (y == NULL) {
    /* So far, the message knows only the shape of the rows. */
    error_append(" (in BatchNorm2d, on pictures %s)", shape_text(x->shape).text);
    return NULL;
  }
  return tensor_reshape(y, x->shape);
}

static const ModuleType BATCH_NORM2D = {.name = "BatchNorm2d", .forward = batch_norm2d_forward};

Module *batch_norm2d_new(int64_t channels) {
  return batch_norm_of_type(&BATCH_NORM2D, channels);
}

/* ---- ResidualBlock ---- */

static Tensor *residual_forward(Module *self, Tensor *x) {
  /* Look everything up first, so that a missing child fails before any statistics are updated. */
  Module *conv1 = module_child(self, "conv1");
  Module *bn1 = module_child(self, "bn1");
  Module *conv2 = module_child(self, "conv2");
  Module *bn2 = module_child(self, "bn2");
  bool downsamples = module_has(self, "downsample");
  Module *downsample = downsamples ? module_child(self, "downsample") : NULL;
  if (conv1 == NULL || bn1 == NULL || conv2 == NULL || bn2 == NULL ||
      (downsamples && downsample == NULL)) {
    return NULL;
  }

  Tensor *hidden = tensor_relu(module_call(bn1, module_call(conv1, x)));
  Tensor *change = module_call(bn2, module_call(conv2, hidden));
  if (change == NULL) {
    return NULL;
  }
  Tensor *shortcut = downsamples ? module_call(downsample, x) : x;
  return tensor_relu(tensor_add(change, shortcut));
}

static const ModuleType RESIDUAL_BLOCK = {.name = "ResidualBlock", .forward = residual_forward};

/* A square convolution without a bias, padded so that a stride of 1 keeps the picture's size. */
static Module *square_conv(int64_t in, int64_t out, int64_t size, int64_t stride, Random *random) {
  ConvWindow window = {.height = size, .width = size, .stride = stride, .padding = size / 2};
  return conv2d_new(in, out, window, false, random);
}

Module *residual_block_new(int64_t in, int64_t out, int64_t stride, Random *random) {
  SCOPE;
  Module *block = module_new(&RESIDUAL_BLOCK);
  /* && fixes the order in which the weights are drawn. */
  bool made = module_set_child(block, "conv1", square_conv(in, out, 3, stride, random)) &&
              module_set_child(block, "bn1", batch_norm2d_new(out)) &&
              module_set_child(block, "conv2", square_conv(out, out, 3, 1, random)) &&
              module_set_child(block, "bn2", batch_norm2d_new(out));
  if (made && (stride != 1 || in != out)) {
    Module *conv = square_conv(in, out, 1, stride, random);
    made = module_set_child(block, "downsample", SEQUENTIAL(conv, batch_norm2d_new(out)));
  }
  return made ? scope_export(block) : NULL;
}
