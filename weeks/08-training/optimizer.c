/* SGD, Adam and AdamW. The contracts are in forge/optimizer.h. */
#include "forge/optimizer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "forge/buffers.h"
#include "forge/iterator.h"
#include "forge/kernels.h"

Optimizer *sgd_new(const Dict *parameters, SgdOptions options) {
  TODO();
}

bool optimizer_step(Optimizer *optimizer) {
  TODO();
}

bool optimizer_zero_grad(Optimizer *optimizer) {
  TODO();
}

bool optimizer_set_learning_rate(Optimizer *optimizer, double learning_rate) {
  TODO();
}

Optimizer *adam_new(const Dict *parameters, AdamOptions options) {
  TODO();
}

Optimizer *adamw_new(const Dict *parameters, AdamOptions options) {
  TODO();
}

StateDict *optimizer_state_dict(const Optimizer *optimizer) {
  TODO();
}

bool optimizer_load_state_dict(Optimizer *optimizer, const StateDict *state) {
  TODO();
}
