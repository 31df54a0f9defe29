/* Tests of registering, reading and assigning buffers. */
#include "forge/buffers.h"
#include "check_module.h"
#include "expected.inc"

Test(buffers, registers_a_tensor_that_is_not_trained,
     .description = "A buffer is an entry, but not a parameter.") {
  SCOPE;
  Module *module = make_holder();
  Tensor *steps = I64(SHAPE(), 0);
  CHECK_OK(module_register_buffer(module, "steps", steps, true));
  CHECK_INT(ENTRY(module, "steps")->kind, ENTRY_BUFFER);
  CHECK_TRUE(ENTRY(module, "steps")->persistent);
  CHECK_SAME(module_buffer(module, "steps"), steps);
  CHECK_FAILS(module_buffer(module, "mask"), ERROR_KEY, "mask");
}

Test(buffers, assigning_keeps_persistence,
     .description = "What does the new entry take over from the old?") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "mask", make_scalar(1), false));
  CHECK_OK(module_assign_buffer(module, "mask", F64(SHAPE(2), 2, 3)));
  CHECK_VALUES(HELD(module, "mask"), 2, 3);
  CHECK_FALSE(ENTRY(module, "mask")->persistent);
}

Test(buffers, names_match_pytorch, .description = "Week 5 has a function that lists any kind.") {
  SCOPE;
  Module *model = make_holder();
  Module *inner = make_holder();
  CHECK_OK(module_set_child(model, "inner", inner) &&
           module_set_parameter(model, "w", make_scalar(1)));
  CHECK_OK(module_register_buffer(inner, "mask", make_scalar(2), false));
  CHECK_OK(module_register_buffer(model, "steps", make_scalar(3), true));
  CHECK_NAMES(module_named_buffers(model, "net"), nested_names);
}
