/* Backward rules for mean and max. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"
#include "forge/iterator.h"

Tensor *tensor_mean(Tensor *x, int axis, bool keepdim) {
  TODO();
}

Tensor *tensor_max(Tensor *x, int axis, bool keepdim) {
  TODO();
}
