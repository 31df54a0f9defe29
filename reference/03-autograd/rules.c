/* The first three differentiable ops, each beside its backward rule. The contracts are in
 * forge/autograd.h. */
#include "forge/autograd.h"

// @exercise
Tensor *raw_unbroadcast(const Tensor *grad, Shape shape) {
  if (grad == NULL) {
    return NULL;
  }
  Shape common;
  if (!shape_broadcast(shape, grad->shape, &common) || !shape_equal(common, grad->shape)) {
    error_set(ERROR_VALUE, "cannot unbroadcast %s to %s", shape_text(grad->shape).text,
              shape_text(shape).text);
    return NULL;
  }
  Tensor *result = view_alias(grad);
  while (result != NULL && result->shape.rank > shape.rank) {
    result = raw_sum(result, 0, false);
  }
  for (int axis = 0; result != NULL && axis < shape.rank; axis++) {
    if (result->shape.dims[axis] != shape.dims[axis]) {
      result = raw_sum(result, axis, true);
    }
  }
  return result;
}

// @solution
static Tensor *add_rule(const Node *node, Tensor *grad, int input) {
  return raw_unbroadcast(grad, node->inputs[input]->shape);
}

// @exercise
Tensor *tensor_add(Tensor *a, Tensor *b) {
  NodeSpec spec = {.name = "add", .rule = add_rule, .inputs = (Tensor *[]){a, b}, .input_count = 2};
  return autograd_record(raw_add(a, b), spec);
}

// @solution
static Tensor *mul_rule(const Node *node, Tensor *grad, int input) {
  const Tensor *other = node->inputs[1 - input];
  return raw_unbroadcast(raw_mul(grad, other), node->inputs[input]->shape);
}

// @exercise
Tensor *tensor_mul(Tensor *a, Tensor *b) {
  NodeSpec spec = {.name = "mul", .rule = mul_rule, .inputs = (Tensor *[]){a, b}, .input_count = 2};
  return autograd_record(raw_mul(a, b), spec);
}

// @solution
typedef struct {
  int axis;
  bool keepdim;
} SumContext;

// @solution
static Tensor *sum_rule(const Node *node, Tensor *grad, int input) {
  const SumContext *sum = node->context;
  if (sum->axis != ALL_AXES && !sum->keepdim) {
    grad = view_unsqueeze(grad, sum->axis);
  }
  return view_expand(grad, node->inputs[input]->shape);
}

// @exercise
Tensor *tensor_sum(Tensor *x, int axis, bool keepdim) {
  SumContext context = {.axis = axis, .keepdim = keepdim};
  NodeSpec spec = {.name = "sum",
                   .rule = sum_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .context = &context,
                   .context_size = sizeof context};
  return autograd_record(raw_sum(x, axis, keepdim), spec);
}
