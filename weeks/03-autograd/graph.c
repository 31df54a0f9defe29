/* Recording the graph, and choosing not to. The contracts are in forge/autograd.h. */
#include <string.h>

#include "forge/autograd.h"
#include "forge/operands.h"

bool grad_is_enabled(void) {
  TODO();
}

bool no_grad_begin(void) {
  TODO();
}

void no_grad_end(const bool *was_enabled) {
  TODO();
}

Tensor *tensor_require_grad(Tensor *leaf) {
  TODO();
}

Tensor *tensor_detach(const Tensor *x) {
  TODO();
}

void tensor_zero_grad(Tensor *tensor) {
  TODO();
}

Tensor *autograd_record(Tensor *output, NodeSpec spec) {
  TODO();
}
