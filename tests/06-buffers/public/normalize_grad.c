/* Tests of the gradients of batch norm. */
#include "batch_norm_call.h"
#include "expected.inc"

Test(normalize_grad, eval_matches_pytorch,
     .description = "In eval mode, the op only scales and shifts each channel.") {
  SCOPE;
  BatchNormCall call = example_call(&eval_example, &eval_mean, &eval_var);
  CHECK_EXAMPLE(run_call(call, false), &eval_example, call.x, call.weight, call.bias);
}

Test(normalize_grad, the_sum_does_not_depend_on_x,
     .description =
         "A normalised channel adds up to 0, whatever x is. Do the statistics depend on x?") {
  SCOPE;
  BatchNormCall call = plain_call(trainable(F64(SHAPE(3, 1), 1, 2, 6)));
  CHECK_VALUES(GRADIENT_OF(run_call(call, true), F64(SHAPE(3, 1), 1, 1, 1), call.x), 0, 0, 0);
}

Test(normalize_grad, training_matches_pytorch,
     .description = "x reaches the output in three ways: directly, through the mean and through "
                    "the variance.") {
  SCOPE;
  BatchNormCall call = example_call(&train_example, &train_mean, &train_var);
  CHECK_EXAMPLE(run_call(call, true), &train_example, call.x, call.weight, call.bias);
}
