/* The backward pass. The contract is in forge/autograd.h. */
#include "forge/autograd.h"

bool tensor_backward(Tensor *root, const Tensor *upstream) {
  TODO();
}
