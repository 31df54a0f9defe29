/* The `fast` backend's matmul kernel. The contract is in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"

bool fast_matmul(Tensor *out, const Tensor *a, const Tensor *b) {
  if (out->dtype != DTYPE_F32) {
    return false;
  }
  raw_fill(out, 0); /* the tiles add to it */
  tiled_add_product(matrix_of(out), matrix_of(a), matrix_of(b));
  return true;
}
