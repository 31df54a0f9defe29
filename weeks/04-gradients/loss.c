/* Log-softmax and the loss functions. The contracts are in forge/loss.h. */
#include <inttypes.h>

#include "forge/loss.h"
#include "forge/operands.h"

Tensor *tensor_log_softmax(Tensor *x, int axis) {
  TODO();
}

Tensor *tensor_cross_entropy(Tensor *logits, const Tensor *labels) {
  TODO();
}

Tensor *tensor_mse(Tensor *prediction, Tensor *target) {
  TODO();
}
