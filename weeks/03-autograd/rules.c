/* The first three differentiable ops, each beside its backward rule. The contracts are in
 * forge/autograd.h. */
#include "forge/autograd.h"

Tensor *raw_unbroadcast(const Tensor *grad, Shape shape) {
  TODO();
}

Tensor *tensor_add(Tensor *a, Tensor *b) {
  TODO();
}

Tensor *tensor_mul(Tensor *a, Tensor *b) {
  TODO();
}

Tensor *tensor_sum(Tensor *x, int axis, bool keepdim) {
  TODO();
}
