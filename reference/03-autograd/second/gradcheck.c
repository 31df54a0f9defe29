/* Checking backward rules against finite differences. The contracts are in forge/autograd.h. */
#include <inttypes.h>
#include <math.h>

#include "forge/autograd.h"

static const double CHECK_STEP = 1e-6;
static const double ABSOLUTE_TOLERANCE = 1e-6;
static const double RELATIVE_TOLERANCE = 1e-4;

/* The function's value with one element of the contiguous `point` moved by `shift`. */
static bool evaluate_shifted(ScalarFunction function, void *context, Tensor *point, int64_t element,
                             double shift, double *value) {
  SCOPE;
  double *elements = tensor_data(point);
  double original = elements[element];
  elements[element] = original + shift;
  const Tensor *result = function(point, context);
  // Read before restoring, since the result may be a view of `point`.
  *value = tensor_item(result);
  elements[element] = original;
  // The value may rightly be NaN, so it cannot tell whether tensor_item failed.
  return result != NULL && tensor_numel(result) == 1;
}

Tensor *numeric_gradient(ScalarFunction function, void *context, const Tensor *x, double step) {
  if (x == NULL) {
    return NULL;
  }
  if (x->dtype != DTYPE_F64) {
    error_set(ERROR_TYPE, "a numeric gradient needs f64, got %s", dtype_name(x->dtype));
    return NULL;
  }
  if (!(step > 0)) {
    error_set(ERROR_VALUE, "the step must be above 0, got %g", step);
    return NULL;
  }
  SCOPE;
  NO_GRAD;
  Tensor *point = raw_clone(x);
  Tensor *gradient = tensor_empty(x->shape, DTYPE_F64);
  double *slopes = tensor_data(gradient);
  for (int64_t i = 0; i < tensor_numel(x); i++) {
    double above, below;
    if (!evaluate_shifted(function, context, point, i, step, &above) ||
        !evaluate_shifted(function, context, point, i, -step, &below)) {
      return NULL;
    }
    slopes[i] = (above - below) / (2 * step);
  }
  return scope_export(gradient);
}

/* The contiguous gradient that tensor_backward gives a copy of `x`; zeros if none reaches it. */
static Tensor *backward_gradient(ScalarFunction function, void *context, const Tensor *x) {
  Tensor *leaf = tensor_require_grad(raw_clone(x));
  Tensor *result = function(leaf, context);
  if (result == NULL || (result->requires_grad && !tensor_backward(result, NULL))) {
    return NULL;
  }
  return leaf->grad != NULL ? leaf->grad : tensor_zeros(x->shape, x->dtype);
}

/* An infinite estimate would make the tolerance infinite too. */
static bool agree(double backward, double numeric) {
  return isfinite(numeric) &&
         fabs(backward - numeric) <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * fabs(numeric);
}

static bool require_agreement(const double backward[], const double numeric[], int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    if (!agree(backward[i], numeric[i])) {
      error_set(ERROR_VALUE, "element %" PRId64 " has the gradient %.9g, but the estimate is %.9g",
                i, backward[i], numeric[i]);
      return false;
    }
  }
  return true;
}

bool gradcheck(ScalarFunction function, void *context, const Tensor *x) {
  SCOPE;
  const Tensor *numeric = numeric_gradient(function, context, x, CHECK_STEP);
  if (numeric == NULL) {
    return false;
  }
  const Tensor *backward = backward_gradient(function, context, x);
  return backward != NULL &&
         require_agreement(tensor_data(backward), tensor_data(numeric), tensor_numel(x));
}
