/* Exercise "gradcheck": the corners. */
#include "check_tensor.h"
#include "probe.h"

static Tensor *square_of_total(Tensor *x, void *probe) {
  Tensor *total = tensor_sum(probe_one(probe, x), ALL_AXES, true);
  return tensor_mul(total, total);
}

static Tensor *return_context(Tensor *x, void *result) {
  (void)x;
  if (result == NULL) {
    error_set(ERROR_KEY, "the function failed");
  }
  return result;
}

/* The true slope is slopes[0] + slopes[1], and backward sees only slopes[0]. */
static Tensor *partly_detached(Tensor *x, void *context) {
  const double *slopes = context;
  return tensor_add(tensor_mul(x, F64(SHAPE(), slopes[0])),
                    tensor_mul(tensor_detach(x), F64(SHAPE(), slopes[1])));
}

static Tensor *fully_detached(Tensor *x, void *context) {
  (void)context;
  return tensor_detach(x);
}

Test(gradcheck, moves_one_element_at_a_time,
     .description = "Elements of a view can share an address. Whose element are you moving?") {
  SCOPE;
  Probe probe = {0};
  Tensor *x = make_view(F64(SHAPE(2), 1, 2), SHAPE(2, 2), (int64_t[]){0, 1}, 0);
  CHECK_TENSOR(numeric_gradient(square_of_total, &probe, x, 0.25),
               make_filled(DTYPE_F64, SHAPE(2, 2), 12));
  CHECK_VALUES(x, 1, 2, 1, 2);
}

Test(gradcheck, ignores_an_earlier_gradient,
     .description = "If `x` has a gradient already, is it counted or changed?") {
  SCOPE;
  Probe probe = {0};
  Tensor *x = trainable(scattered(F64(SHAPE(2), 1, 2)));
  x->grad = object_retain(F64(SHAPE(2), 50, 60));
  CHECK_OK(gradcheck(square_of_total, &probe, x));
  CHECK_VALUES(x->grad, 50, 60);
  CHECK_TRUE(grad_is_enabled());
}

Test(gradcheck, never_agrees_with_nan,
     .description = "Is \"not too far apart\" the same as \"close\" for NaN?") {
  SCOPE;
  Probe probe = {0};
  Tensor *x = make_range(DTYPE_F64, SHAPE(2, 3));
  CHECK_OK(gradcheck(square_of_total, &probe, x));
  probe.behaviour = PROBE_GIVES_NAN;
  CHECK_FAILS(gradcheck(square_of_total, &probe, x), ERROR_VALUE, "element 5");
}

Test(gradcheck, uses_both_tolerances,
     .description = "Which tolerance matters for a large slope, and which for a tiny one?") {
  SCOPE;
  Tensor *x = F64(SHAPE(), 0);
  CHECK_OK(gradcheck(partly_detached, (double[]){-1000, 0.05}, x));
  CHECK_FAILS(gradcheck(partly_detached, (double[]){-1000, 0.2}, x), ERROR_VALUE);
  CHECK_OK(gradcheck(partly_detached, (double[]){0, 5e-7}, x));
  /* The slopes cancel exactly, so backward is off by the absolute tolerance and no more. */
  CHECK_OK(gradcheck(partly_detached, (double[]){1e-6, -1e-6}, x));
  CHECK_FAILS(gradcheck(partly_detached, (double[]){0, -2e-6}, x), ERROR_VALUE);
}

Test(gradcheck, counts_a_missing_gradient_as_zero,
     .description = "What if the result does not depend on `x`, or is cut off from it?") {
  SCOPE;
  Tensor *x = F64(SHAPE(1), 3);
  CHECK_OK(gradcheck(return_context, F64(SHAPE(), 1), x));
  CHECK_OK(gradcheck(return_context, trainable(F64(SHAPE(), 1)), x));
  CHECK_FAILS(gradcheck(fully_detached, NULL, x), ERROR_VALUE, "element 0");
}

Test(gradcheck, passes_failures_on,
     .description = "What can go wrong in the function, and what in backward?") {
  SCOPE;
  Probe probe = {.behaviour = PROBE_FAILS};
  Tensor *x = F64(SHAPE(1), 3);
  CHECK_VALUES(numeric_gradient(return_context, F64(SHAPE(), 1), x, 0.1), 0);
  CHECK_FAILS(numeric_gradient(return_context, F64(SHAPE(2), 1, 2), x, 0.1), ERROR_VALUE);
  CHECK_FAILS(numeric_gradient(return_context, NULL, x, 0.1), ERROR_KEY, "the function failed");
  CHECK_FAILS(gradcheck(return_context, NULL, x), ERROR_KEY, "the function failed");
  CHECK_FAILS(gradcheck(square_of_total, &probe, x), ERROR_KEY, "the probe failed");
  CHECK_PASSES_ERROR_ON(numeric_gradient(fully_detached, NULL, NULL, 0.1));
  CHECK_PASSES_ERROR_ON(gradcheck(fully_detached, NULL, NULL));
  CHECK_TRUE(grad_is_enabled());
}
