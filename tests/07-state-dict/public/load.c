/* Tests of loading a state that fits. */
#include "forge/buffers.h"
#include "forge/state_dict.h"
#include "networks.h"

Test(load, copies_into_the_existing_tensors,
     .description = "An optimiser holds pointers to the parameters. Will it see the new values?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *weight = F32(SHAPE(2), 1, 2);
  Tensor *steps = I64(SHAPE(), 0);
  CHECK_OK(module_set_parameter(module, "weight", weight) &&
           module_register_buffer(module, "steps", steps, true));
  CHECK_OK(module_load_state_dict(
      module, DICT({"weight", F32(SHAPE(2), 3, 4)}, {"steps", I64(SHAPE(), 9)})));
  CHECK_SAME(HELD(module, "weight"), weight);
  CHECK_VALUES(weight, 3, 4);
  CHECK_VALUES(steps, 9);
}

Test(load, makes_one_network_equal_another, .description = "Does the load reach the children?") {
  SCOPE;
  Module *source = make_network(3, 4, 2, 1);
  Module *target = make_network(3, 4, 2, 2);
  CHECK_OK(module_load_state_dict(target, module_state_dict(source)));
  Tensor *x = make_random(DTYPE_F32, SHAPE(5, 3), 3);
  CHECK_TENSOR_EXACT(module_call(target, x), module_call(source, x));
}
