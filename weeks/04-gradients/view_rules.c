/* Backward rules for the views. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"

Tensor *tensor_transpose(Tensor *x, int first, int second) {
  TODO();
}

Tensor *tensor_permute(Tensor *x, const int order[]) {
  TODO();
}

Tensor *tensor_slice(Tensor *x, int axis, int64_t start, int64_t stop, int64_t step) {
  TODO();
}

Tensor *tensor_select(Tensor *x, int axis, int64_t index) {
  TODO();
}

Tensor *tensor_flip(Tensor *x, int axis) {
  TODO();
}

Tensor *tensor_unsqueeze(Tensor *x, int axis) {
  TODO();
}

Tensor *tensor_reshape(Tensor *x, Shape shape) {
  TODO();
}

Tensor *tensor_expand(Tensor *x, Shape shape) {
  TODO();
}
