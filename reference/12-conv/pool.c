/* Max pooling, its backward rule and its layer. The contracts are in forge/conv.h. */
#include "forge/conv.h"
#include "forge/operands.h"

// @solution
#include <math.h>

// @solution
/* Which pixel of a contiguous plane wins the window that has its corner at pixel `corner`. */
static int64_t find_winner(DType dtype, const void *plane, int64_t width, int64_t corner,
                           int64_t size) {
  int64_t winner = corner;
  for (int64_t i = 0; i < size; i++) {
    for (int64_t j = 0; j < size; j++) {
      int64_t pixel = corner + i * width + j;
      double value = element_get(dtype, plane, pixel);
      double best = element_get(dtype, plane, winner);
      if (value > best || (isnan(value) && !isnan(best))) {
        winner = pixel;
      }
    }
  }
  return winner;
}

// @solution
static void pool(Tensor *out, Tensor *winners, const Tensor *x, ConvWindow window) {
  SCOPE;
  const char *pixels = tensor_data(raw_contiguous(x));
  int64_t width = x->shape.dims[3];
  size_t plane_bytes = x->shape.dims[2] * width * dtype_size(x->dtype);
  int64_t out_width = out->shape.dims[3];
  int64_t positions = out->shape.dims[2] * out_width;
  int64_t *winner = tensor_data(winners);
  int64_t count = tensor_numel(out);
  for (int64_t i = 0; i < count; i++) {
    const void *plane = pixels + i / positions * plane_bytes;
    int64_t position = i % positions;
    int64_t corner = (position / out_width * width + position % out_width) * window.stride;
    winner[i] = find_winner(x->dtype, plane, width, corner, window.height);
    element_set(x->dtype, tensor_data(out), i, element_get(x->dtype, plane, winner[i]));
  }
}

// @solution
static void route_to_winners(Tensor *out, const Tensor *grad, const Tensor *winners) {
  raw_fill(out, 0);
  void *sums = tensor_data(out);
  const void *values = tensor_data(raw_contiguous(grad));
  const int64_t *winner = tensor_data(winners);
  int64_t plane_size = out->shape.dims[2] * out->shape.dims[3];
  int64_t positions = grad->shape.dims[2] * grad->shape.dims[3];
  int64_t count = tensor_numel(grad);
  for (int64_t i = 0; i < count; i++) {
    int64_t pixel = i / positions * plane_size + winner[i];
    double sum = element_get(out->dtype, sums, pixel) + element_get(out->dtype, values, i);
    element_set(out->dtype, sums, pixel, sum);
  }
}

// @solution
static Tensor *max_pool_rule(const Node *node, Tensor *grad, int input) {
  const Tensor *winners = node->saved[0];
  Tensor *out = tensor_empty(node->inputs[input]->shape, grad->dtype);
  if (!try_max_pool_backward_kernel(out, grad, winners)) {
    route_to_winners(out, grad, winners);
  }
  return out;
}

// @exercise
Tensor *tensor_max_pool2d(Tensor *x, int64_t size, int64_t stride) {
  ConvWindow window = {.height = size, .width = size, .stride = stride};
  Shape shape;
  if (!require_float(x) || !conv_positions(x->shape, window, &shape)) {
    return NULL;
  }
  Tensor *out = tensor_empty(shape, x->dtype);
  Tensor *winners = tensor_empty(shape, DTYPE_I64);
  if (!try_max_pool_kernel(out, winners, x, window)) {
    pool(out, winners, x, window);
  }
  NodeSpec spec = {.name = "max_pool2d",
                   .rule = max_pool_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .saved = {winners}};
  return autograd_record(out, spec);
}

// @solution
typedef struct {
  Module module;
  int64_t size;
  int64_t stride;
} MaxPool2d;

// @solution
static Tensor *max_pool2d_forward(Module *self, Tensor *x) {
  const MaxPool2d *layer = (const MaxPool2d *)self;
  return tensor_max_pool2d(x, layer->size, layer->stride);
}

// @solution
static const ModuleType MAX_POOL2D = {
    .name = "MaxPool2d", .forward = max_pool2d_forward, .size = sizeof(MaxPool2d)};

// @exercise
Module *max_pool2d_new(int64_t size, int64_t stride) {
  if (size < 1 || stride < 1) {
    error_set(ERROR_VALUE, "pooling needs a size and a stride of at least 1");
    return NULL;
  }
  MaxPool2d *layer = (MaxPool2d *)module_new(&MAX_POOL2D);
  layer->size = size;
  layer->stride = stride;
  return &layer->module;
}
