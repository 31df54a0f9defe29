/* Your own tests for week 6. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "batch_norm_call.h"
#include "check_module.h"
#include "forge/batch_norm.h"
#include "forge/buffers.h"
#include "forge/dropout.h"
#include "forge/modes.h"

Test(my_buffers, a_buffer_can_be_read_back) {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "count", I64(SHAPE(), 3), true));
  CHECK_VALUES(module_buffer(module, "count"), 3);
}

Test(my_buffers, refused_buffers_change_nothing) {
  SCOPE;
  Module *module = make_holder();
  Tensor *items[] = {make_scalar(1), trainable(make_scalar(2))};
  CHECK_FAILS(module_register_buffer(module, "mask", items[1], true), ERROR_VALUE, "mask");
  CHECK_FAILS(module_register_buffer_list(module, "h", items, 2, true), ERROR_VALUE);
  CHECK_FAILS(module_register_buffer_list(module, "h", items, -1, true), ERROR_VALUE);
  CHECK_FAILS(module_register_buffer_list(module, "", items, 1, true), ERROR_VALUE);
  CHECK_FAILS(module_assign_buffer(module, "mask", items[0]), ERROR_KEY, "mask");
  CHECK_FAILS(module_assign_buffer_list(module, "h", items, 1), ERROR_KEY);
  CHECK_ENTRIES(module, "");
}

Test(my_buffers, items_can_be_swapped_and_lost) {
  SCOPE;
  Module *module = make_holder();
  {
    SCOPE;
    Tensor *items[] = {make_scalar(1), make_scalar(2)};
    CHECK_OK(module_register_buffer_list(module, "h", items, 2, false));
  }
  Tensor *swapped[] = {HELD(module, "_h_1"), HELD(module, "_h_0")};
  CHECK_OK(module_assign_buffer_list(module, "h", swapped, 2));
  CHECK_VALUES(HELD(module, "_h_1"), 1);
  CHECK_FALSE(ENTRY(module, "_h_1")->persistent);
  CHECK_OK(module_set_parameter(module, "_h_1", make_scalar(3)));
  CHECK_FAILS(module_buffer_list(module, "h"), ERROR_TYPE, "_h_1");
  CHECK_OK(module_assign_buffer_list(module, "h", NULL, 0));
  CHECK_ENTRIES(module, "h, _h_1");
}

Test(my_buffers, a_cast_takes_the_gradient_along) {
  SCOPE;
  Module *model = make_holder();
  Module *child = make_holder();
  Tensor *weight = scattered(F32(SHAPE(2), 1, 2));
  CHECK_OK(module_set_parameter(model, "w", weight) && module_set_parameter(child, "w", weight));
  CHECK_OK(module_set_child(model, "child", child) && tensor_backward(weight, F32(SHAPE(2), 3, 4)));
  Tensor *grad = weight->grad;
  CHECK_FAILS(module_to(model, DTYPE_I64), ERROR_TYPE);
  CHECK_OK(module_to(model, DTYPE_F64));
  CHECK_TENSOR(weight, F64(SHAPE(2), 1, 2));
  CHECK_SAME(weight->grad, grad);
  CHECK_TENSOR(grad, F64(SHAPE(2), 3, 4));
}

Test(my_buffers, dropout_at_its_limits) {
  SCOPE;
  CHECK_VALUES(module_call(dropout_new(0, 1), F32(SHAPE(2), 1, 2)), 1, 2);
  CHECK_VALUES(module_call(dropout_new(1, 1), F32(SHAPE(2), 1, 2)), 0, 0);
  CHECK_FAILS(module_call(dropout_new(0.3, 1), I64(SHAPE(), 1)), ERROR_TYPE);
  CHECK_FAILS(dropout_new(1.5, 1), ERROR_VALUE);
  CHECK_FAILS(dropout_new(NAN, 1), ERROR_VALUE);
}

static Tensor *normalize(Tensor *const inputs[], void *training) {
  return tensor_batch_norm(inputs[0], inputs[1], inputs[2], F64(SHAPE(2), 1, -1),
                           F64(SHAPE(2), 2, 3), *(bool *)training);
}

Test(my_buffers, gradients_with_three_axes) {
  SCOPE;
  for (int mode = 0; mode < 2; mode++) {
    bool training = mode;
    CHECK_GRADIENTS(normalize, &training, scattered(make_random(DTYPE_F64, SHAPE(3, 2, 4), 1)),
                    F64(SHAPE(2), 2, -3), F64(SHAPE(2), 1, 5));
  }
}

Test(my_buffers, eval_remembers_its_statistics) {
  SCOPE;
  BatchNormCall call = plain_call(trainable(F64(SHAPE(2, 1), 1, 9)));
  Tensor *y = run_call(call, false);
  CHECK_OK(run_call(call, true));
  double slope = 1 / sqrt(1 + BATCH_NORM_EPSILON);
  CHECK_VALUES(GRADIENT_OF(y, F64(SHAPE(2, 1), 1, 1), call.x), slope, slope);
}

Test(my_buffers, eval_takes_an_empty_batch) {
  SCOPE;
  Module *layer = module_eval(batch_norm_new(2));
  Tensor *y = module_call(layer, trainable(make_range(DTYPE_F32, SHAPE(0, 2))));
  CHECK_VALUES(GRADIENT_OF(y, make_range(DTYPE_F32, SHAPE(0, 2)), HELD(layer, "weight")), 0, 0);
}

Test(my_buffers, a_failed_batch_changes_nothing) {
  SCOPE;
  CHECK_FAILS(batch_norm_new(0), ERROR_VALUE);
  CHECK_FAILS(batch_norm_new(INT64_MAX), ERROR_VALUE);
  Module *layer = batch_norm_new(2);
  CHECK_FAILS(module_call(layer, make_range(DTYPE_F64, SHAPE(3, 2))), ERROR_TYPE);
  CHECK_FAILS(module_call(layer, make_range(DTYPE_F32, SHAPE(2))), ERROR_VALUE, "[2]");
  CHECK_FAILS(module_call(layer, make_range(DTYPE_F32, SHAPE(2, 3))), ERROR_VALUE, "[2, 3]");
  CHECK_VALUES(HELD(layer, "num_batches_tracked"), 0);
  CHECK_OK(module_remove(layer, "num_batches_tracked"));
  CHECK_FAILS(module_call(layer, make_range(DTYPE_F32, SHAPE(3, 2))), ERROR_KEY);
  CHECK_VALUES(HELD(layer, "running_mean"), 0, 0);
}

Test(my_buffers, null_is_passed_on) {
  SCOPE;
  Module *module = make_holder();
  Tensor *x = make_scalar(1);
  CHECK_PASSES_ERROR_ON(module_register_buffer(module, "a", NULL, true));
  CHECK_PASSES_ERROR_ON(module_register_buffer_list(module, "a", (Tensor *[]){x, NULL}, 2, true));
  CHECK_PASSES_ERROR_ON(module_buffer_list(NULL, "a"));
  CHECK_PASSES_ERROR_ON(module_eval(NULL));
  CHECK_PASSES_ERROR_ON(module_to(NULL, DTYPE_F32));
  CHECK_PASSES_ERROR_ON(tensor_batch_norm(F32(SHAPE(2, 1), 1, 2), NULL, NULL, NULL, NULL, true));
}
