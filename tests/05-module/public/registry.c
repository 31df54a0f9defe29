/* Tests of setting, finding and removing entries. */
#include "check_module.h"

Test(registry, registers_in_order, .description = "All kinds share one ordered dict.") {
  SCOPE;
  Module *module = make_holder();
  Module *child = make_holder();
  Tensor *weight = make_scalar(1);
  CHECK_OK(module_set_child(module, "inner", child));
  CHECK_OK(module_set_parameter(module, "weight", weight));
  CHECK_ENTRIES(module, "inner, weight");
  CHECK_SAME(module_child(module, "inner"), child);
  CHECK_SAME(module_parameter(module, "weight"), weight);
  CHECK_TRUE(weight->requires_grad);
}

Test(registry, setting_a_name_again_replaces,
     .description = "Is there one entry of that name afterwards, and is the old one let go?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *old = make_scalar(1);
  {
    SCOPE;
    CHECK_OK(module_set_parameter(module, "w", old) &&
             module_set_parameter(module, "b", make_scalar(2)));
    CHECK_OK(module_set_parameter(module, "w", make_scalar(3)));
  }
  CHECK_ENTRIES(module, "w, b");
  CHECK_VALUES(HELD(module, "w"), 3);
  CHECK_REFS(old, 1);
}

Test(registry, a_missing_name_is_a_key_error,
     .description = "After removal, a name is as unknown as one never set.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_set_parameter(module, "gain", make_scalar(1)));
  CHECK_TRUE(module_has(module, "gain"));
  CHECK_OK(module_remove(module, "gain"));
  CHECK_FALSE(module_has(module, "gain"));
  CHECK_FAILS(module_parameter(module, "gain"), ERROR_KEY, "gain");
}

Test(registry, refuses_a_dotted_name, .description = "Dots will separate the levels of a name.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_FAILS(module_set_parameter(module, "fc.bias", make_scalar(1)), ERROR_VALUE, "fc.bias");
  CHECK_OK(module_set_parameter(module, "fc_bias", make_scalar(1)));
}

Test(registry, refuses_a_cycle,
     .description = "Could two modules that own each other ever be freed?") {
  SCOPE;
  Module *outer = make_holder();
  Module *inner = make_holder();
  CHECK_OK(module_set_child(outer, "inner", inner));
  CHECK_FAILS(module_set_child(inner, "outer", outer), ERROR_VALUE);
}
