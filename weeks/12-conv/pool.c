/* Max pooling, its backward rule and its layer. The contracts are in forge/conv.h. */
#include "forge/conv.h"
#include "forge/operands.h"

Tensor *tensor_max_pool2d(Tensor *x, int64_t size, int64_t stride) {
  TODO();
}

Module *max_pool2d_new(int64_t size, int64_t stride) {
  TODO();
}
