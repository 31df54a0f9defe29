/* Exercise "gradcheck": finite differences. */
#include "check_tensor.h"
#include "probe.h"

static Tensor *sum_of_cubes(Tensor *x, void *context) {
  (void)context;
  return tensor_sum(tensor_mul(tensor_mul(x, x), x), ALL_AXES, false);
}

static Tensor *sum_through_probe(Tensor *x, void *probe) {
  return tensor_sum(probe_one(probe, x), ALL_AXES, false);
}

Test(gradcheck, estimates_each_slope,
     .description = "Is each element back in its place before the next one moves?") {
  SCOPE;
  Tensor *x = scattered(F64(SHAPE(2, 2), 1, 2, -3, 0.5));
  CHECK_TENSOR_WITHIN(numeric_gradient(sum_of_cubes, NULL, x, 1e-5),
                      F64(SHAPE(2, 2), 3, 12, 27, 0.75), 1e-7, 0);
  CHECK_TENSOR_EXACT(x, F64(SHAPE(2, 2), 1, 2, -3, 0.5));
}

Test(gradcheck, steps_to_both_sides,
     .description = "How far apart are the two points that you compare?") {
  SCOPE;
  /* (2.5^3 - 1.5^3) / 1 */
  CHECK_VALUES(numeric_gradient(sum_of_cubes, NULL, F64(SHAPE(), 2), 0.5), 12.25);
  CHECK_FAILS(numeric_gradient(sum_of_cubes, NULL, F64(SHAPE(), 2), 0), ERROR_VALUE);
  CHECK_FAILS(numeric_gradient(sum_of_cubes, NULL, F32(SHAPE(), 2), 0.5), ERROR_TYPE);
}

Test(gradcheck, accepts_a_right_gradient,
     .description = "Which tensor should backward fill in, if `x` is to stay as it is?") {
  SCOPE;
  Tensor *x = F64(SHAPE(3), 1, -2, 0);
  CHECK_OK(gradcheck(sum_of_cubes, NULL, x));
  CHECK_NULL(x->grad);
  CHECK_FALSE(x->requires_grad);
}

Test(gradcheck, catches_a_wrong_rule,
     .description = "Does the message say where the two first disagree?") {
  SCOPE;
  Probe probe = {0};
  CHECK_OK(gradcheck(sum_through_probe, &probe, F64(SHAPE(2), 1, 2)));
  probe.behaviour = PROBE_DOUBLES;
  CHECK_FAILS(gradcheck(sum_through_probe, &probe, F64(SHAPE(2), 1, 2)), ERROR_VALUE, "element 0");
}
