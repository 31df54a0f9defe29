/* Inverted dropout. The contract is in forge/dropout.h. */
#include "forge/dropout.h"
#include "forge/operands.h"

typedef struct {
  Module module;
  double p;
  Random random;
} Dropout;

/* What to multiply each element of `x` by. With p = 1, every draw is below p. */
static Tensor *draw_factors(Dropout *dropout, const Tensor *x) {
  Tensor *factors = tensor_empty(x->shape, x->dtype);
  void *data = tensor_data(factors);
  int64_t count = tensor_numel(factors);
  for (int64_t i = 0; i < count; i++) {
    bool dropped = random_uniform(&dropout->random) < dropout->p;
    element_set(factors->dtype, data, i, dropped ? 0 : 1 / (1 - dropout->p));
  }
  return factors;
}

static Tensor *dropout_forward(Module *self, Tensor *x) {
  if (!self->training) {
    return x;
  }
  return require_float(x) ? tensor_mul(x, draw_factors((Dropout *)self, x)) : NULL;
}

static const ModuleType DROPOUT = {
    .name = "Dropout", .forward = dropout_forward, .size = sizeof(Dropout)};

Module *dropout_new(double p, uint64_t seed) {
  if (!(p >= 0 && p <= 1)) { // written so that NaN is refused
    error_set(ERROR_VALUE, "dropout needs a probability between 0 and 1, got %g", p);
    return NULL;
  }
  Dropout *dropout = (Dropout *)module_new(&DROPOUT);
  dropout->p = p;
  dropout->random = random_seeded(seed);
  return &dropout->module;
}
