/* Reductions: many elements in, one out. The contracts are in forge/ops.h. */
#include <math.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

Tensor *raw_sum(const Tensor *x, int axis, bool keepdim) {
  TODO();
}

Tensor *raw_mean(const Tensor *x, int axis, bool keepdim) {
  TODO();
}

Tensor *raw_max(const Tensor *x, int axis, bool keepdim) {
  TODO();
}

Tensor *raw_argmax(const Tensor *x, int axis, bool keepdim) {
  TODO();
}
