/* Tensors with values in them. The contracts are in forge/tensor.h. */
#include "forge/iterator.h"
#include "forge/tensor.h"

bool raw_fill(Tensor *tensor, double value) {
  TODO();
}

Tensor *tensor_full(Shape shape, DType dtype, double value) {
  TODO();
}

Tensor *tensor_zeros(Shape shape, DType dtype) {
  TODO();
}

Tensor *tensor_from_values(Shape shape, DType dtype, const double values[]) {
  TODO();
}

Tensor *tensor_uniform(Shape shape, DType dtype, double low, double high, Random *random) {
  TODO();
}

Tensor *tensor_normal(Shape shape, DType dtype, double mean, double std, Random *random) {
  TODO();
}
