/* More tests of the gradients of batch norm. */
#include "batch_norm_call.h"
#include "expected.inc"
#include "forge/kernels.h"

static Tensor *train_on(Tensor *const inputs[], void *call) {
  (void)inputs;
  return run_call(*(BatchNormCall *)call, true);
}

/* Fills each gradient with a number that says which it is, and what mean the kernel was handed. */
static bool marking_kernel(BatchNormInput input, Tensor *out, const Tensor *grad,
                           const BatchNormOperands *op) {
  Shape expected = input == BATCH_NORM_X ? SHAPE(2, 1, 1) : SHAPE(1);
  if (!shape_equal(out->shape, expected) || !shape_equal(grad->shape, SHAPE(2, 1, 1)) ||
      !shape_equal(op->x->shape, SHAPE(2, 1, 1)) || !op->training) {
    return false;
  }
  return raw_fill(out, 100 * input + value_at(op->mean, 0));
}

Test(normalize_grad, three_axes_match_pytorch,
     .description = "Over how many values does each sum run?") {
  SCOPE;
  BatchNormCall call = example_call(&train_example, &train_mean, &train_var);
  CHECK_EXAMPLE(run_call(call, true), &train_example, call.x, call.weight, call.bias);
}

Test(normalize_grad, works_in_f32,
     .description = "Does every gradient have the dtype and shape of its input?") {
  SCOPE;
  BatchNormCall call = example_call(&f32_example, &f32_mean, &f32_var);
  CHECK_EXAMPLE(run_call(call, true), &f32_example, call.x, call.weight, call.bias);
}

Test(normalize_grad, eval_remembers_its_statistics,
     .description = "A saved tensor is a view. What if its storage changes before backward?") {
  SCOPE;
  BatchNormCall call = example_call(&eval_example, &eval_mean, &eval_var);
  Tensor *y = run_call(call, false);
  CHECK_OK(run_call(call, true));
  CHECK_EXAMPLE(y, &eval_example, call.x, call.weight, call.bias);
}

Test(normalize_grad, agrees_with_finite_differences,
     .description =
         "A weight may be 0, so the output cannot always tell you the normalised input.") {
  SCOPE;
  BatchNormCall call = plain_call(scattered(make_random(DTYPE_F64, SHAPE(3, 2), 1)));
  call.weight = F64(SHAPE(2), 0, -1.5);
  CHECK_NEAR(value_at(run_call(call, true), 0), 0, 1e-9);
  CHECK_GRADIENTS(train_on, &call, call.x, call.weight, call.bias);
}

Test(normalize_grad, offers_each_gradient_to_the_slot,
     .description = "The kernel wants three axes, and the statistics that forward used.") {
  SCOPE;
  BatchNormCall call = plain_call(trainable(F64(SHAPE(2, 1), 1, 3)));
  trainable(call.weight);
  trainable(call.bias);
  Tensor *y = run_call(call, true);
  kernels.batch_norm_backward = marking_kernel;
  bool succeeded = tensor_backward(y, F64(SHAPE(2, 1), 1, 1));
  kernels.batch_norm_backward = NULL;
  CHECK_OK(succeeded);
  CHECK_VALUES(call.x->grad, 2, 2);
  CHECK_VALUES(call.weight->grad, 102);
  CHECK_VALUES(call.bias->grad, 202);
}
