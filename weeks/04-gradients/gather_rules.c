/* Backward rules for gathering and stacking. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"

Tensor *tensor_gather_rows(Tensor *x, const Tensor *indices) {
  TODO();
}

Tensor *tensor_stack(Tensor *const tensors[], int count, int axis) {
  TODO();
}
