/* More tests of dropout. */
#include <math.h>

#include "check_module.h"
#include "forge/dropout.h"

/* What p = 0.75 makes of `x`, with the next draws of `twin`. */
static Tensor *thinned(const Tensor *x, Random *twin) {
  Tensor *result = make_copy(x);
  for (int64_t i = 0; i < count_of(x); i++) {
    set_value_at(result, i, random_uniform(twin) < 0.75 ? 0 : 4 * value_at(x, i));
  }
  return result;
}

Test(dropout, the_gradient_uses_the_same_draws,
     .description =
         "Backward must silence the elements that forward silenced, whatever the strides.") {
  SCOPE;
  Random forward = random_seeded(2);
  Random backward = forward;
  Module *dropout = dropout_new(0.75, 2);
  Tensor *x = trainable(scattered(make_random(DTYPE_F32, SHAPE(4, 5), 1)));
  Tensor *upstream = make_random(DTYPE_F32, SHAPE(4, 5), 2);
  Tensor *y = module_call(dropout, x);
  CHECK_TENSOR(y, thinned(x, &forward));
  CHECK_OK(module_call(dropout, x));
  CHECK_TENSOR(GRADIENT_OF(y, upstream, x), thinned(upstream, &backward));
}

Test(dropout, each_module_has_its_own_generator,
     .description = "It runs on from call to call, and only training moves it.") {
  SCOPE;
  Random twin = random_seeded(3);
  Module *dropout = dropout_new(0.75, 3);
  Tensor *x = make_random(DTYPE_F64, SHAPE(20), 3);
  CHECK_OK(module_call(dropout_new(0.1, 4), x));
  CHECK_TENSOR(module_call(dropout, x), thinned(x, &twin));
  CHECK_FAILS(module_call(dropout, I64(SHAPE(2), 1, 2)), ERROR_TYPE);
  dropout->training = false;
  CHECK_OK(module_call(dropout, x));
  dropout->training = true;
  CHECK_TENSOR(module_call(dropout, x), thinned(x, &twin));
}

Test(dropout, p_runs_from_zero_to_one,
     .description = "What is 1 / (1 - p) at p = 1? And how does NaN compare?") {
  SCOPE;
  Tensor *x = F64(SHAPE(3), 1, 2, 3);
  CHECK_VALUES(module_call(dropout_new(0, 5), x), 1, 2, 3);
  CHECK_VALUES(module_call(dropout_new(1, 5), x), 0, 0, 0);
  CHECK_STRING(dropout_new(1, 5)->type->name, "Dropout");
  CHECK_FAILS(dropout_new(-0.1, 5), ERROR_VALUE);
  CHECK_FAILS(dropout_new(1.1, 5), ERROR_VALUE);
  CHECK_FAILS(dropout_new(NAN, 5), ERROR_VALUE);
}

Test(dropout, keeps_an_element_whose_draw_equals_p, .description = "Is p itself below p?") {
  SCOPE;
  Random twin = random_seeded(61);
  double p = random_uniform(&twin);
  CHECK_VALUES(module_call(dropout_new(p, 61), F64(SHAPE(1), 1)), 1 / (1 - p));
}
