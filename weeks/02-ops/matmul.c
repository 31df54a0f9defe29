/* The matrix product, where training spends most of its time. The contract is in forge/ops.h. */
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

Tensor *raw_matmul(const Tensor *a, const Tensor *b) {
  TODO();
}
