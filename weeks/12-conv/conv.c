/* Convolution as a matrix product, and its layer. The contracts are in forge/conv.h. */
#include "forge/conv.h"
#include "forge/operands.h"

Tensor *tensor_conv2d(Tensor *x, Tensor *weight, Tensor *bias, int64_t stride, int64_t padding) {
  TODO();
}

Module *conv2d_new(int64_t in, int64_t out, ConvWindow window, bool has_bias, Random *random) {
  TODO();
}
