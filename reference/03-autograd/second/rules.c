/* The first three differentiable ops, each beside its backward rule. The contracts are in
 * forge/autograd.h. */
#include "forge/autograd.h"

static bool expands_to(Shape from, Shape to) {
  Shape common;
  return from.rank >= 0 && from.rank <= to.rank && shape_broadcast(from, to, &common) &&
         shape_equal(common, to);
}

Tensor *raw_unbroadcast(const Tensor *grad, Shape shape) {
  if (grad == NULL) {
    return NULL;
  }
  if (!expands_to(shape, grad->shape)) {
    error_set(ERROR_VALUE, "shape %s does not expand to the gradient's %s", shape_text(shape).text,
              shape_text(grad->shape).text);
    return NULL;
  }
  Tensor *sum = view_alias(grad);
  while (sum != NULL && sum->shape.rank > shape.rank) {
    sum = raw_sum(sum, 0, false);
  }
  for (int axis = 0; sum != NULL && axis < shape.rank; axis++) {
    if (sum->shape.dims[axis] != shape.dims[axis]) {
      sum = raw_sum(sum, axis, true);
    }
  }
  return sum;
}

static Tensor *add_rule(const Node *node, Tensor *grad, int input) {
  return raw_unbroadcast(grad, node->inputs[input]->shape);
}

Tensor *tensor_add(Tensor *a, Tensor *b) {
  NodeSpec spec = {.name = "add", .rule = add_rule, .inputs = (Tensor *[]){a, b}, .input_count = 2};
  return autograd_record(raw_add(a, b), spec);
}

static Tensor *mul_rule(const Node *node, Tensor *grad, int input) {
  const Tensor *other = node->inputs[1 - input];
  return raw_unbroadcast(raw_mul(grad, other), node->inputs[input]->shape);
}

Tensor *tensor_mul(Tensor *a, Tensor *b) {
  NodeSpec spec = {.name = "mul", .rule = mul_rule, .inputs = (Tensor *[]){a, b}, .input_count = 2};
  return autograd_record(raw_mul(a, b), spec);
}

typedef struct {
  int axis;
  bool keepdim;
} SumContext;

/* Every element of a sum has slope 1, so each gets the gradient of the total that it went into. */
static Tensor *sum_rule(const Node *node, Tensor *grad, int input) {
  const SumContext *sum = node->context;
  bool lines_up = sum->keepdim || sum->axis == ALL_AXES;
  return view_expand(lines_up ? grad : view_unsqueeze(grad, sum->axis), node->inputs[input]->shape);
}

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
