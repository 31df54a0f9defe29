/* Linear, ReLU and Flatten. The contracts are in forge/layers.h. */
#include <math.h>

#include "forge/layers.h"

// @solution
static Tensor *linear_forward(Module *self, Tensor *x) {
  Tensor *weight = module_parameter(self, "weight");
  Tensor *columns = tensor_transpose(weight, 0, 1);
  if (columns == NULL) {
    return NULL;
  }
  int rank = x->shape.rank;
  if (rank == 0 || x->shape.dims[rank - 1] != columns->shape.dims[0]) {
    error_set(ERROR_VALUE, "a Linear with weight %s cannot take %s", shape_text(weight->shape).text,
              shape_text(x->shape).text);
    return NULL;
  }
  Tensor *y = rank == 1 ? tensor_select(tensor_matmul(tensor_unsqueeze(x, 0), columns), 0, 0)
                        : tensor_matmul(x, columns);
  return module_has(self, "bias") ? tensor_add(y, module_parameter(self, "bias")) : y;
}

// @solution
static const ModuleType LINEAR = {.name = "Linear", .forward = linear_forward};

// @exercise
Module *linear_new(int64_t in, int64_t out, bool has_bias, Random *random) {
  if (in < 1 || out < 1) {
    error_set(ERROR_VALUE, "a Linear cannot have the weight %s", shape_text(SHAPE(out, in)).text);
    return NULL;
  }
  SCOPE;
  Module *linear = module_new(&LINEAR);
  double bound = 1 / sqrt((double)in);
  Tensor *weight = tensor_uniform(SHAPE(out, in), DTYPE_F32, -bound, bound, random);
  if (!module_set_parameter(linear, "weight", weight)) {
    return NULL;
  }
  if (has_bias) {
    Tensor *bias = tensor_uniform(SHAPE(out), DTYPE_F32, -bound, bound, random);
    module_set_parameter(linear, "bias", bias);
  }
  return scope_export(linear);
}

// @solution
static Tensor *relu_forward(Module *self, Tensor *x) {
  (void)self;
  return tensor_relu(x);
}

// @solution
static const ModuleType RELU = {.name = "ReLU", .forward = relu_forward};

// @exercise
Module *relu_new(void) {
  return module_new(&RELU);
}

// @solution
static Tensor *flatten_forward(Module *self, Tensor *x) {
  (void)self;
  if (x->shape.rank < 2) {
    error_set(ERROR_VALUE, "Flatten needs two axes or more, got %s", shape_text(x->shape).text);
    return NULL;
  }
  /* A -1 would be ambiguous for an empty batch. */
  int64_t width = 1;
  for (int axis = 1; axis < x->shape.rank; axis++) {
    width *= x->shape.dims[axis];
  }
  return tensor_reshape(x, SHAPE(x->shape.dims[0], width));
}

// @solution
static const ModuleType FLATTEN = {.name = "Flatten", .forward = flatten_forward};

// @exercise
Module *flatten_new(void) {
  return module_new(&FLATTEN);
}
