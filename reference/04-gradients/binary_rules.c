/* Backward rules for ops of two tensors. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"

// @solution
static Tensor *record_pair(const char *name, BackwardRule rule, Tensor *y, Tensor *a, Tensor *b) {
  NodeSpec spec = {.name = name, .rule = rule, .inputs = (Tensor *[]){a, b}, .input_count = 2};
  return autograd_record(y, spec);
}

// @solution
static Tensor *sub_rule(const Node *node, Tensor *grad, int input) {
  Tensor *summed = raw_unbroadcast(grad, node->inputs[input]->shape);
  return input == 0 ? summed : raw_neg(summed);
}

// @exercise
Tensor *tensor_sub(Tensor *a, Tensor *b) {
  return record_pair("sub", sub_rule, raw_sub(a, b), a, b);
}

// @solution
static Tensor *div_rule(const Node *node, Tensor *grad, int input) {
  const Tensor *a = node->inputs[0];
  const Tensor *b = node->inputs[1];
  Tensor *result = raw_div(grad, b);
  if (input == 1) {
    result = raw_neg(raw_mul(result, raw_div(a, b)));
  }
  return raw_unbroadcast(result, node->inputs[input]->shape);
}

// @exercise
Tensor *tensor_div(Tensor *a, Tensor *b) {
  return record_pair("div", div_rule, raw_div(a, b), a, b);
}

// @solution
static Tensor *transposed(const Tensor *matrices) {
  return view_transpose(matrices, -2, -1);
}

// @solution
/* left @ right, laid out in memory as `like` is. The gradient of a transposed weight then reaches
 * the weight contiguous, and needs no copy. */
static Tensor *product_like(const Tensor *like, const Tensor *left, const Tensor *right) {
  if (tensor_is_contiguous(like)) {
    return raw_matmul(left, right);
  }
  return transposed(raw_matmul(transposed(right), transposed(left)));
}

// @solution
static Tensor *matmul_rule(const Node *node, Tensor *grad, int input) {
  const Tensor *a = node->inputs[0];
  const Tensor *b = node->inputs[1];
  const Tensor *result =
      input == 0 ? product_like(a, grad, transposed(b)) : product_like(b, transposed(a), grad);
  return raw_unbroadcast(result, node->inputs[input]->shape);
}

// @exercise
Tensor *tensor_matmul(Tensor *a, Tensor *b) {
  return record_pair("matmul", matmul_rule, raw_matmul(a, b), a, b);
}
