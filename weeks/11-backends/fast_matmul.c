/* The `fast` backend's matmul kernel. The contract is in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"
#include "forge/backend.h"
#include "forge/ops.h"
#include "forge/parallel.h"

bool fast_matmul(Tensor *out, const Tensor *a, const Tensor *b) {
  TODO();
}
