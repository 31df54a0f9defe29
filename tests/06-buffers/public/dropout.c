/* Tests of dropout. */
#include "forge/dropout.h"
#include "check_module.h"

Test(dropout, drops_the_draws_below_p,
     .description = "What must the survivors be multiplied by, to keep the mean as it was?") {
  SCOPE;
  Tensor *y = module_call(dropout_new(0.2, 7), make_filled(DTYPE_F64, SHAPE(30), 4));
  CHECK_SHAPE(y, SHAPE(30));
  Random twin = random_seeded(7);
  for (int i = 0; i < 30; i++) {
    CHECK_NEAR(value_at(y, i), random_uniform(&twin) < 0.2 ? 0 : 5, 1e-9);
  }
}

Test(dropout, does_nothing_in_eval_mode,
     .description = "Which member says what mode a module is in?") {
  SCOPE;
  Module *dropout = dropout_new(0.5, 1);
  CHECK_ENTRIES(dropout, "");
  dropout->training = false;
  Tensor *x = F32(SHAPE(2), 1, 2);
  CHECK_SAME(module_call(dropout, x), x);
}
