/* Broadcasting, and arithmetic on pairs of elements. The contracts are in forge/ops.h. */
#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

bool shape_broadcast(Shape a, Shape b, Shape *result) {
  TODO();
}

Tensor *raw_add(const Tensor *a, const Tensor *b) {
  TODO();
}

Tensor *raw_sub(const Tensor *a, const Tensor *b) {
  TODO();
}

Tensor *raw_mul(const Tensor *a, const Tensor *b) {
  TODO();
}

Tensor *raw_div(const Tensor *a, const Tensor *b) {
  TODO();
}

Tensor *raw_mask(const Tensor *a, const Tensor *b) {
  TODO();
}

bool raw_add_into(Tensor *target, const Tensor *x) {
  TODO();
}
