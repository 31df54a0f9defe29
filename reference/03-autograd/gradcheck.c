/* Checking backward rules against finite differences. The contracts are in forge/autograd.h. */
#include <inttypes.h>
#include <math.h>

#include "forge/autograd.h"

// @solution
/* Evaluates `function` on a copy of `x` whose element `i` has been moved by `shift`. */
static bool evaluate_shifted(ScalarFunction function, void *context, const Tensor *x, int64_t i,
                             double shift, double *value) {
  SCOPE;
  Tensor *shifted = raw_clone(x);
  double *elements = tensor_data(shifted);
  elements[i] += shift;
  const Tensor *result = function(shifted, context);
  /* NaN may be the function's value, so it does not tell whether tensor_item failed. */
  *value = tensor_item(result);
  return result != NULL && tensor_numel(result) == 1;
}

// @exercise
Tensor *numeric_gradient(ScalarFunction function, void *context, const Tensor *x, double step) {
  if (x == NULL) {
    return NULL;
  }
  if (x->dtype != DTYPE_F64) {
    error_set(ERROR_TYPE, "finite differences need f64, got %s", dtype_name(x->dtype));
    return NULL;
  }
  if (!(step > 0)) {
    error_set(ERROR_VALUE, "the step must be above 0, got %g", step);
    return NULL;
  }
  NO_GRAD;
  Tensor *gradient = tensor_empty(x->shape, DTYPE_F64);
  double *slopes = tensor_data(gradient);
  for (int64_t i = 0; i < tensor_numel(x); i++) {
    double above;
    double below;
    if (!evaluate_shifted(function, context, x, i, step, &above) ||
        !evaluate_shifted(function, context, x, i, -step, &below)) {
      return NULL;
    }
    slopes[i] = (above - below) / (2 * step);
  }
  return gradient;
}

// @solution
static Tensor *backward_gradient(ScalarFunction function, void *context, const Tensor *x) {
  Tensor *leaf = tensor_require_grad(raw_clone(x));
  Tensor *result = function(leaf, context);
  if (result == NULL || (result->requires_grad && !tensor_backward(result, NULL))) {
    return NULL;
  }
  return leaf->grad != NULL ? leaf->grad : tensor_zeros(x->shape, x->dtype);
}

// @exercise
bool gradcheck(ScalarFunction function, void *context, const Tensor *x) {
  SCOPE;
  const Tensor *numeric = numeric_gradient(function, context, x, 1e-6);
  const Tensor *backward = numeric == NULL ? NULL : backward_gradient(function, context, x);
  if (backward == NULL) {
    return false;
  }
  const double *expected = tensor_data(numeric);
  const double *got = tensor_data(backward);
  for (int64_t i = 0; i < tensor_numel(x); i++) {
    /* NaN fails every comparison, and an infinite slope would make the tolerance infinite. */
    if (isinf(expected[i]) || !(fabs(got[i] - expected[i]) <= 1e-6 + 1e-4 * fabs(expected[i]))) {
      error_set(ERROR_VALUE, "element %" PRId64 ": backward gives %g, finite differences give %g",
                i, got[i], expected[i]);
      return false;
    }
  }
  return true;
}
