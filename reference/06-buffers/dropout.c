/* Inverted dropout. The contract is in forge/dropout.h. */
#include "forge/dropout.h"
#include "forge/operands.h"

// @solution
typedef struct {
  Module module;
  double p;
  Random random;
} Dropout;

// @solution
static Tensor *dropout_forward(Module *self, Tensor *x) {
  if (!self->training) {
    return x;
  }
  if (!require_float(x)) {
    return NULL;
  }
  Dropout *dropout = (Dropout *)self;
  Tensor *factors = tensor_empty(x->shape, x->dtype);
  void *data = tensor_data(factors);
  int64_t count = tensor_numel(factors);
  for (int64_t i = 0; i < count; i++) {
    bool dropped = random_uniform(&dropout->random) < dropout->p;
    element_set(x->dtype, data, i, dropped ? 0 : 1 / (1 - dropout->p));
  }
  return tensor_mul(x, factors);
}

// @solution
static const ModuleType DROPOUT = {
    .name = "Dropout", .forward = dropout_forward, .size = sizeof(Dropout)};

// @exercise
Module *dropout_new(double p, uint64_t seed) {
  if (!(p >= 0 && p <= 1)) {
    error_set(ERROR_VALUE, "a dropout probability must be between 0 and 1, got %g", p);
    return NULL;
  }
  Dropout *dropout = (Dropout *)module_new(&DROPOUT);
  dropout->p = p;
  dropout->random = random_seeded(seed);
  return &dropout->module;
}
