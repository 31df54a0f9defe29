/* Building a tensor out of rows or whole tensors. The contracts are in forge/ops.h. */
#include <inttypes.h>

#include "forge/kernels.h"
#include "forge/ops.h"

Tensor *raw_gather_rows(const Tensor *x, const Tensor *indices) {
  TODO();
}

Tensor *raw_stack(Tensor *const tensors[], int64_t count, int axis) {
  TODO();
}
