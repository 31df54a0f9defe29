/* Backward rules for ops of two tensors. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"

Tensor *tensor_sub(Tensor *a, Tensor *b) {
  TODO();
}

Tensor *tensor_div(Tensor *a, Tensor *b) {
  TODO();
}

Tensor *tensor_matmul(Tensor *a, Tensor *b) {
  TODO();
}
