/* Convolution as a matrix product, and its layer. The contracts are in forge/conv.h. */
#include "forge/conv.h"
#include "forge/operands.h"

// @solution
#include <math.h>

// @solution
static bool check_operands(const Tensor *x, const Tensor *weight, const Tensor *bias) {
  if (!require_same_float(x, weight) || (bias != NULL && !require_same_float(x, bias))) {
    return false;
  }
  if (x->shape.rank != 4 || weight->shape.rank != 4 || x->shape.dims[1] != weight->shape.dims[1]) {
    error_set(ERROR_VALUE, "cannot convolve the pictures %s with the filters %s",
              shape_text(x->shape).text, shape_text(weight->shape).text);
    return false;
  }
  if (bias != NULL && !shape_equal(bias->shape, SHAPE(weight->shape.dims[0]))) {
    error_set(ERROR_VALUE, "the filters %s cannot have a bias of shape %s",
              shape_text(weight->shape).text, shape_text(bias->shape).text);
    return false;
  }
  return true;
}

// @exercise
Tensor *tensor_conv2d(Tensor *x, Tensor *weight, Tensor *bias, int64_t stride, int64_t padding) {
  if (!check_operands(x, weight, bias)) {
    return NULL;
  }
  const int64_t *dims = weight->shape.dims;
  ConvWindow window = {.height = dims[2], .width = dims[3], .stride = stride, .padding = padding};
  Shape shape;
  if (!conv_positions(x->shape, window, &shape)) {
    return NULL;
  }
  shape.dims[1] = dims[0];

  /* Every step is recorded, so the convolution needs no backward rule of its own. */
  SCOPE;
  Tensor *filters = tensor_reshape(weight, SHAPE(dims[0], dims[1] * dims[2] * dims[3]));
  Tensor *out = tensor_matmul(filters, tensor_im2col(x, window)); /* [n, o, oh * ow] */
  if (bias != NULL) {
    out = tensor_add(out, tensor_unsqueeze(bias, 1));
  }
  return scope_export(tensor_reshape(out, shape));
}

// @solution
typedef struct {
  Module module;
  ConvWindow window;
} Conv2d;

// @solution
static Tensor *conv2d_forward(Module *self, Tensor *x) {
  ConvWindow window = ((const Conv2d *)self)->window;
  Tensor *bias = module_has(self, "bias") ? module_parameter(self, "bias") : NULL;
  return tensor_conv2d(x, module_parameter(self, "weight"), bias, window.stride, window.padding);
}

// @solution
static const ModuleType CONV2D = {
    .name = "Conv2d", .forward = conv2d_forward, .size = sizeof(Conv2d)};

// @exercise
Module *conv2d_new(int64_t in, int64_t out, ConvWindow window, bool has_bias, Random *random) {
  if (in < 1 || out < 1) {
    error_set(ERROR_VALUE, "a convolution needs at least one channel in and one out");
    return NULL;
  }
  /* A valid window fits in a picture of its own size. */
  Shape unused;
  if (!conv_positions(SHAPE(1, in, window.height, window.width), window, &unused)) {
    return NULL;
  }
  Module *conv = module_new(&CONV2D);
  ((Conv2d *)conv)->window = window;
  double bound = 1 / sqrt((double)in * window.height * window.width);
  Shape shape = SHAPE(out, in, window.height, window.width);
  Tensor *weight = tensor_uniform(shape, DTYPE_F32, -bound, bound, random);
  if (!module_set_parameter(conv, "weight", weight)) {
    return NULL;
  }
  if (has_bias) {
    module_set_parameter(conv, "bias",
                         tensor_uniform(SHAPE(out), DTYPE_F32, -bound, bound, random));
  }
  return conv;
}
