/* More tests of the values of batch norm. */
#include "batch_norm_call.h"
#include "expected.inc"
#include "forge/kernels.h"

/* A kernel that is easy to recognise. It declines if its operands break the slot's contract. */
static bool marking_kernel(Tensor *out, const BatchNormOperands *op) {
  if (!shape_equal(op->x->shape, SHAPE(2, 1, 1)) || !shape_equal(out->shape, SHAPE(2, 1, 1)) ||
      !shape_equal(op->mean->shape, SHAPE(1)) || op->epsilon != BATCH_NORM_EPSILON) {
    return false;
  }
  if (op->training) {
    raw_fill(op->mean, 50);
    raw_fill(op->variance, 30);
  }
  return raw_fill(out, value_at(op->mean, 0) + value_at(op->weight, 0) + value_at(op->bias, 0));
}

Test(normalize, three_axes_match_pytorch,
     .description = "A channel's values run along the first axis and the last.") {
  SCOPE;
  BatchNormCall call = example_call(&train_example, &train_mean, &train_var);
  CHECK_FIXTURE(run_call(call, true), train_example.output);
  CHECK_FIXTURE(call.mean, &train_next_mean);
  CHECK_FIXTURE(call.var, &train_next_var);
  CHECK_FALSE(call.mean->requires_grad || call.var->requires_grad);
}

Test(normalize, one_long_sample_is_a_batch,
     .description = "It is m that counts, not n. The statistics move under NO_GRAD too.") {
  SCOPE;
  NO_GRAD;
  BatchNormCall call = example_call(&single_example, &single_mean, &single_var);
  CHECK_FIXTURE(run_call(call, true), single_example.output);
  CHECK_FIXTURE(call.var, &single_next_var);
}

Test(normalize, eval_takes_three_axes,
     .description = "Along which axis do the running statistics broadcast?") {
  SCOPE;
  BatchNormCall call = example_call(&eval_example, &eval_mean, &eval_var);
  CHECK_FIXTURE(run_call(call, false), eval_example.output);
  CHECK_FIXTURE(call.var, &eval_var);
}

Test(normalize, a_large_mean_costs_no_accuracy,
     .description =
         "The mean of the squares minus the square of the mean is a difference of giants.") {
  SCOPE;
  Tensor *near_zero = run_call(plain_call(F64(SHAPE(3, 2), 1, 5, 2, 5, 6, 5)), true);
  Tensor *far_out =
      run_call(plain_call(F64(SHAPE(3, 2), 1e9 + 1, 1e9, 1e9 + 2, 1e9, 1e9 + 6, 1e9)), true);
  CHECK_NEAR(value_at(near_zero, 1), 0, 1e-9);
  CHECK_TENSOR_WITHIN(far_out, near_zero, 0, 1e-3);
}

Test(normalize, offers_its_work_to_the_slot,
     .description = "The kernel wants three axes, and leaves the running statistics to you.") {
  SCOPE;
  BatchNormCall call = plain_call(F64(SHAPE(2, 1), 1, 3));
  kernels.batch_norm = marking_kernel;
  Tensor *trained = run_call(call, true);
  Tensor *evaluated = run_call(call, false);
  Tensor *declined = run_call(plain_call(F64(SHAPE(3, 1), 2, 2, 2)), true);
  kernels.batch_norm = NULL;
  CHECK_TENSOR(trained, F64(SHAPE(2, 1), 51, 51));
  CHECK_VALUES(call.var, 0.9 + 0.1 * 60);
  CHECK_VALUES(evaluated, 6, 6);
  CHECK_VALUES(declined, 0, 0, 0);
}

Test(normalize, a_failure_changes_nothing,
     .description = "Check all five tensors before you update one.") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(3, 2));
  BatchNormCall call = plain_call(x);
  Tensor *one = F32(SHAPE(1), 1);
  CHECK_FAILS(tensor_batch_norm(x, one, call.bias, call.mean, call.var, true), ERROR_VALUE,
              "[3, 2]");
  CHECK_FAILS(tensor_batch_norm(x, call.weight, call.bias, call.mean, one, true), ERROR_VALUE,
              "[3, 2]");
  CHECK_FAILS(tensor_batch_norm(x, call.weight, F64(SHAPE(2), 0, 0), call.mean, call.var, true),
              ERROR_TYPE);
  CHECK_PASSES_ERROR_ON(tensor_batch_norm(x, call.weight, call.bias, call.mean, NULL, true));
  CHECK_PASSES_ERROR_ON(tensor_batch_norm(x, NULL, call.bias, call.mean, call.var, true));
  CHECK_FAILS(tensor_batch_norm(x, F64(SHAPE(2), 1, 1), call.bias, call.mean, call.var, true),
              ERROR_TYPE);
  call.x = NULL;
  CHECK_PASSES_ERROR_ON(run_call(call, true));
  call.x = make_range(DTYPE_F32, SHAPE(2, 2, 2, 2));
  CHECK_FAILS(run_call(call, true), ERROR_VALUE, "[2, 2, 2, 2]");
  call.x = make_range(DTYPE_F32, SHAPE(2));
  CHECK_FAILS(run_call(call, false), ERROR_VALUE, "[2]");
  call.x = make_range(DTYPE_F32, SHAPE(3, 2, 0));
  CHECK_FAILS(run_call(call, true), ERROR_VALUE, "[3, 2, 0]");
  CHECK_SHAPE(run_call(call, false), SHAPE(3, 2, 0));
  CHECK_VALUES(call.mean, 0, 0);
}
