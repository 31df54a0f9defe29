/* Checking backward rules against finite differences. The contracts are in forge/autograd.h. */
#include <inttypes.h>
#include <math.h>

#include "forge/autograd.h"

Tensor *numeric_gradient(ScalarFunction function, void *context, const Tensor *x, double step) {
  TODO();
}

bool gradcheck(ScalarFunction function, void *context, const Tensor *x) {
  TODO();
}
