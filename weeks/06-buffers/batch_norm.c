/* The batch norm op, forward beside backward. The contract is in forge/batch_norm.h. */
#include "forge/batch_norm.h"
#include "forge/kernels.h"
#include "forge/operands.h"

Tensor *tensor_batch_norm(Tensor *x, Tensor *weight, Tensor *bias, Tensor *running_mean,
                          Tensor *running_var, bool training) {
  TODO();
}
