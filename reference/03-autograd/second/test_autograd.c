/* Tests for week 3: the corners of the contracts that the public tests leave out. */
#include <math.h>

#include "check_gradient.h"
#include "probe.h"

static Tensor *probed_sum(Tensor *x, void *probe) {
  return tensor_sum(probe_one(probe, x), ALL_AXES, false);
}

static Tensor *identity(Tensor *x, void *context) {
  return x;
}

static Tensor *constant(Tensor *x, void *context) {
  return F64(SHAPE(), 3);
}

Test(my_autograd, the_slope_of_a_square_is_twice_its_side) {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 5));
  CHECK_OK(tensor_backward(tensor_mul(x, x), NULL));
  CHECK_VALUES(x->grad, 10);
}

Test(my_autograd, null_passes_the_error_on) {
  SCOPE;
  tensor_zero_grad(NULL);
  CHECK_PASSES_ERROR_ON(tensor_require_grad(NULL));
  CHECK_PASSES_ERROR_ON(tensor_add(NULL, NULL));
  CHECK_PASSES_ERROR_ON(raw_unbroadcast(NULL, SHAPE()));
  CHECK_PASSES_ERROR_ON(tensor_backward(NULL, NULL));
  CHECK_PASSES_ERROR_ON(gradcheck(identity, NULL, NULL));
}

Test(my_autograd, bad_roots_and_upstreams_are_refused) {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(2), 1, 2));
  CHECK_FAILS(tensor_backward(F64(SHAPE(), 1), NULL), ERROR_VALUE);
  CHECK_FAILS(tensor_backward(x, NULL), ERROR_VALUE, "[2]");
  CHECK_FAILS(tensor_backward(x, F64(SHAPE(1), 1)), ERROR_VALUE, "[2]", "[1]");
  CHECK_FAILS(tensor_backward(x, F32(SHAPE(2), 1, 1)), ERROR_TYPE);
  CHECK_FAILS(tensor_require_grad(tensor_add(x, x)), ERROR_VALUE);
}

Test(my_autograd, a_failed_pass_leaves_nothing_behind) {
  SCOPE;
  Probe probe = {.behaviour = PROBE_FAILS};
  Tensor *x = trainable(F64(SHAPE(), 5));
  CHECK_FAILS(tensor_backward(tensor_add(x, probe_one(&probe, x)), NULL), ERROR_KEY);
  CHECK_NULL(x->grad);
  CHECK_NULL(x->pending_grad);
  CHECK_INT(x->mark, 0);
}

Test(my_autograd, upstream_may_be_the_gradient_of_a_leaf) {
  SCOPE;
  Tensor *a = trainable(F64(SHAPE(), 1));
  Tensor *b = trainable(F64(SHAPE(), 2));
  Tensor *sum = tensor_add(a, b);
  CHECK_OK(tensor_backward(sum, NULL));
  CHECK_OK(tensor_backward(sum, a->grad));
  CHECK_VALUES(a->grad, 2);
  CHECK_VALUES(b->grad, 2);
}

Test(my_autograd, gradcheck_accepts_identities_and_constants) {
  SCOPE;
  CHECK_OK(gradcheck(identity, NULL, F64(SHAPE(1), 2)));
  CHECK_OK(gradcheck(constant, NULL, F64(SHAPE(2), 1, 2)));
}

Test(my_autograd, gradcheck_reports_what_went_wrong) {
  SCOPE;
  Tensor *x = F64(SHAPE(3), 1, 2, 3);
  CHECK_FAILS(gradcheck(probed_sum, &(Probe){.behaviour = PROBE_GIVES_NAN}, x), ERROR_VALUE,
              "element 2");
  CHECK_FAILS(gradcheck(probed_sum, &(Probe){.behaviour = PROBE_FAILS}, x), ERROR_KEY);
  CHECK_FAILS(gradcheck(identity, NULL, x), ERROR_VALUE);
  CHECK_FAILS(gradcheck(identity, NULL, F32(SHAPE(), 1)), ERROR_TYPE);
  CHECK_FAILS(numeric_gradient(constant, NULL, x, NAN), ERROR_VALUE);
}
