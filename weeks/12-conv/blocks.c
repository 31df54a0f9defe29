/* Layers that are put together from others. The contracts are in forge/conv.h. */
#include "forge/batch_norm.h"
#include "forge/conv.h"
#include "forge/sequential.h"

Module *batch_norm2d_new(int64_t channels) {
  TODO();
}

Module *residual_block_new(int64_t in, int64_t out, int64_t stride, Random *random) {
  TODO();
}
