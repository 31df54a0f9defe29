/* Views: a new shape, strides and offset on the same storage. The contracts are in forge/view.h. */
#include "forge/view.h"

#include <inttypes.h>

Tensor *view_alias(const Tensor *x) {
  TODO();
}

Tensor *view_transpose(const Tensor *x, int first, int second) {
  TODO();
}

Tensor *view_permute(const Tensor *x, const int order[]) {
  TODO();
}

Tensor *view_slice(const Tensor *x, int axis, int64_t start, int64_t stop, int64_t step) {
  TODO();
}

Tensor *view_select(const Tensor *x, int axis, int64_t index) {
  TODO();
}

Tensor *view_flip(const Tensor *x, int axis) {
  TODO();
}

Tensor *view_unsqueeze(const Tensor *x, int axis) {
  TODO();
}

Tensor *view_reshape(const Tensor *x, Shape shape) {
  TODO();
}

Tensor *view_expand(const Tensor *x, Shape shape) {
  TODO();
}
