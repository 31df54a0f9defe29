/* Backward rules for gathering and stacking. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"

// @solution
static Tensor *gather_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const Tensor *indices = node->saved[0];
  Tensor *result = tensor_zeros(node->inputs[0]->shape, grad->dtype);
  for (int64_t i = 0; i < indices->shape.dims[0]; i++) {
    SCOPE;
    int64_t row = (int64_t)tensor_get(indices, &i);
    raw_add_into(view_select(result, 0, row), view_select(grad, 0, i));
  }
  return result;
}

// @exercise
Tensor *tensor_gather_rows(Tensor *x, const Tensor *indices) {
  NodeSpec spec = {
      .name = "gather", .rule = gather_rule, .inputs = &x, .input_count = 1, .saved = {indices}};
  return autograd_record(raw_gather_rows(x, indices), spec);
}

// @solution
static Tensor *stack_rule(const Node *node, Tensor *grad, int input) {
  const int *axis = node->context;
  return view_select(grad, *axis, input);
}

// @exercise
Tensor *tensor_stack(Tensor *const tensors[], int count, int axis) {
  NodeSpec spec = {.name = "stack",
                   .rule = stack_rule,
                   .inputs = tensors,
                   .input_count = count,
                   .context = &axis,
                   .context_size = sizeof axis};
  return autograd_record(raw_stack(tensors, count, axis), spec);
}
