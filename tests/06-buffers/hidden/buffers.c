/* More tests of registering, reading and assigning buffers. */
#include "forge/buffers.h"
#include "check_module.h"

Test(buffers, assigning_releases_the_old_tensor,
     .description = "Assigning swaps one tensor for another. It copies no values.") {
  SCOPE;
  Module *module = make_holder();
  Tensor *old = make_scalar(1);
  {
    SCOPE;
    CHECK_OK(module_register_buffer(module, "a", old, true) &&
             module_register_buffer(module, "b", make_scalar(2), true));
    CHECK_OK(module_assign_buffer(module, "a", make_scalar(3)));
  }
  CHECK_REFS(old, 1);
  CHECK_VALUES(old, 1);
  CHECK_OK(module_assign_buffer(module, "a", HELD(module, "a")));
  CHECK_VALUES(HELD(module, "a"), 3);
  CHECK_TRUE(ENTRY(module, "a")->persistent);
  CHECK_ENTRIES(module, "a, b");
}

Test(buffers, only_registering_takes_over_a_name,
     .description = "Assigning needs a buffer to be there already.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_set_parameter(module, "gain", make_scalar(1)));
  CHECK_FAILS(module_assign_buffer(module, "gain", make_scalar(2)), ERROR_TYPE, "gain");
  CHECK_FAILS(module_assign_buffer(module, "absent", make_scalar(2)), ERROR_KEY, "absent");
  CHECK_OK(module_register_buffer(module, "gain", make_scalar(2), false));
  CHECK_INT(ENTRY(module, "gain")->kind, ENTRY_BUFFER);
  CHECK_OK(module_register_buffer(module, "gain", make_scalar(3), true));
  CHECK_TRUE(ENTRY(module, "gain")->persistent);
  CHECK_ENTRIES(module, "gain");
}

Test(buffers, refuses_what_cannot_be_a_buffer,
     .description = "A buffer that requires a gradient would keep a whole graph alive.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "state", make_scalar(1), true));
  CHECK_FAILS(module_register_buffer(module, "state", trainable(make_scalar(2)), false),
              ERROR_VALUE, "state");
  CHECK_FAILS(module_assign_buffer(module, "state", trainable(make_scalar(2))), ERROR_VALUE,
              "state");
  CHECK_FAILS(module_register_buffer(module, "a.b", make_scalar(2), true), ERROR_VALUE);
  CHECK_PASSES_ERROR_ON(module_register_buffer(module, "state", NULL, false));
  CHECK_PASSES_ERROR_ON(module_register_buffer(NULL, "state", make_scalar(2), true));
  CHECK_PASSES_ERROR_ON(module_assign_buffer(module, "state", NULL));
  CHECK_PASSES_ERROR_ON(module_named_buffers(NULL, ""));
  CHECK_VALUES(HELD(module, "state"), 1);
  CHECK_TRUE(ENTRY(module, "state")->persistent);
}

Test(buffers, lists_a_shared_buffer_once,
     .description = "Buffers are listed by the same rules as parameters.") {
  SCOPE;
  Module *module = make_holder();
  Tensor *shared = make_scalar(1);
  CHECK_OK(module_register_buffer(module, "b", shared, true) &&
           module_register_buffer(module, "a", shared, true));
  Dict *buffers = module_named_buffers(module, "");
  CHECK_NAMES(buffers, "b");
  CHECK_SAME(ITEM(buffers, "b"), shared);
}
