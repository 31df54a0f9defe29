/* Turning what a sliding window sees into columns, and back. The contracts are in forge/conv.h. */
#include "forge/conv.h"
#include "forge/operands.h"

bool conv_positions(Shape pictures, ConvWindow window, Shape *result) {
  TODO();
}

Tensor *raw_im2col(const Tensor *x, ConvWindow window) {
  TODO();
}

Tensor *raw_col2im(const Tensor *columns, Shape pictures, ConvWindow window) {
  TODO();
}

Tensor *tensor_im2col(Tensor *x, ConvWindow window) {
  TODO();
}
