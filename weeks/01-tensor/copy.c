/* Copies and casts. The contracts are in forge/copy.h. */
#include "forge/copy.h"

#include <string.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/view.h"

bool raw_copy_into(Tensor *target, const Tensor *source) {
  TODO();
}

Tensor *raw_cast(const Tensor *x, DType dtype) {
  TODO();
}

Tensor *raw_clone(const Tensor *x) {
  TODO();
}

Tensor *raw_contiguous(const Tensor *x) {
  TODO();
}

Tensor *raw_reshape(const Tensor *x, Shape shape) {
  TODO();
}
