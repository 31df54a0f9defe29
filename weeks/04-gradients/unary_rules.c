/* Backward rules for functions of one element. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"
#include "forge/kernels.h"

Tensor *tensor_neg(Tensor *x) {
  TODO();
}

Tensor *tensor_exp(Tensor *x) {
  TODO();
}

Tensor *tensor_log(Tensor *x) {
  TODO();
}

Tensor *tensor_sqrt(Tensor *x) {
  TODO();
}

Tensor *tensor_tanh(Tensor *x) {
  TODO();
}

Tensor *tensor_sigmoid(Tensor *x) {
  TODO();
}

Tensor *tensor_relu(Tensor *x) {
  TODO();
}

Tensor *tensor_pow(Tensor *x, double exponent) {
  TODO();
}

Tensor *tensor_add_scalar(Tensor *x, double scalar) {
  TODO();
}

Tensor *tensor_mul_scalar(Tensor *x, double scalar) {
  TODO();
}
