/* Tests of train, eval and casting. */
#include "forge/modes.h"
#include "check_module.h"
#include "forge/buffers.h"
#include "forge/sequential.h"

Test(modes, eval_and_train_return_the_module,
     .description = "The result is the module itself, not a copy.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_SAME(module_eval(module), module);
  CHECK_FALSE(module->training);
  CHECK_SAME(module_train(module, true), module);
  CHECK_TRUE(module->training);
}

Test(modes, eval_reaches_a_child, .description = "A model is switched as a whole.") {
  SCOPE;
  Module *child = make_holder();
  CHECK_OK(module_eval(SEQUENTIAL(child)));
  CHECK_FALSE(child->training);
}

Test(modes, casts_a_parameter_in_place,
     .description =
         "Someone else holds a pointer to this Tensor. Which of its members must change?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *weight = F32(SHAPE(2), 1.5, -2);
  CHECK_OK(module_set_parameter(module, "weight", weight));
  CHECK_SAME(module_to(module, DTYPE_F64), module);
  CHECK_SAME(HELD(module, "weight"), weight);
  CHECK_TENSOR(weight, F64(SHAPE(2), 1.5, -2));
  CHECK_TRUE(weight->requires_grad);
}

Test(modes, casts_only_float_buffers, .description = "A counter should stay a counter.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "mean", F64(SHAPE(), 0.5), true));
  CHECK_OK(module_register_buffer(module, "steps", I64(SHAPE(), 3), true));
  CHECK_OK(module_to(module, DTYPE_F32));
  CHECK_TENSOR(HELD(module, "mean"), F32(SHAPE(), 0.5));
  CHECK_TENSOR(HELD(module, "steps"), I64(SHAPE(), 3));
}
