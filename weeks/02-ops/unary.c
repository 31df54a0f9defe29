/* Functions of one element, applied to a whole tensor. The contracts are in forge/ops.h. */
#include <math.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

Tensor *raw_neg(const Tensor *x) {
  TODO();
}

Tensor *raw_exp(const Tensor *x) {
  TODO();
}

Tensor *raw_log(const Tensor *x) {
  TODO();
}

Tensor *raw_sqrt(const Tensor *x) {
  TODO();
}

Tensor *raw_tanh(const Tensor *x) {
  TODO();
}

Tensor *raw_sigmoid(const Tensor *x) {
  TODO();
}

Tensor *raw_relu(const Tensor *x) {
  TODO();
}

Tensor *raw_pow(const Tensor *x, double exponent) {
  TODO();
}

Tensor *raw_add_scalar(const Tensor *x, double scalar) {
  TODO();
}

Tensor *raw_mul_scalar(const Tensor *x, double scalar) {
  TODO();
}
