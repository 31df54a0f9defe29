/* More tests of setting, finding and removing entries. */
#include "check_module.h"

static bool set_list(Module *module, const char *name, int64_t length) {
  Entry *list = entry_new(ENTRY_BUFFER_LIST, NULL);
  CHECK_OK(list);
  list->length = length;
  return module_set_entry(module, name, list);
}

/* A module with the list "log" of three items, and a buffer that only looks like a fourth. */
static Module *with_list(void) {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(set_list(module, "log", 3));
  const char *names[] = {"_log_0", "_log_1", "_log_2", "_log_3"};
  for (int i = 0; i < 4; i++) {
    CHECK_OK(module_set_entry(module, names[i], entry_new(ENTRY_BUFFER, make_scalar(i))));
  }
  return scope_export(module);
}

Test(registry, another_kind_takes_over_the_name,
     .description = "Parameters, buffers and children share one set of names.") {
  SCOPE;
  Module *module = make_holder();
  Module *child = make_holder();
  {
    SCOPE;
    CHECK_OK(module_set_child(module, "slot", child) &&
             module_set_child(module, "last", make_holder()));
    CHECK_OK(module_set_parameter(module, "slot", make_scalar(1)));
  }
  CHECK_REFS(child, 1);
  CHECK_FAILS(module_child(module, "slot"), ERROR_TYPE, "slot");
  Entry *buffer = entry_new(ENTRY_BUFFER, make_scalar(2));
  CHECK_OK(module_set_entry(module, "slot", buffer));
  CHECK_SAME(module_entry(module, "slot", ENTRY_BUFFER), buffer);
  CHECK_FALSE(HELD(module, "slot")->requires_grad);
  CHECK_FAILS(module_parameter(module, "slot"), ERROR_TYPE, "slot");
  CHECK_ENTRIES(module, "slot, last");
}

Test(registry, survives_setting_the_same_object,
     .description = "The module may be the only owner of what it is handed.") {
  SCOPE;
  Module *module = make_holder();
  {
    SCOPE;
    CHECK_OK(module_set_parameter(module, "w", make_scalar(6)));
  }
  {
    SCOPE;
    CHECK_OK(module_set_parameter(module, "w", HELD(module, "w")));
  }
  CHECK_OK(module_set_entry(module, "w", ENTRY(module, "w")));
  CHECK_VALUES(HELD(module, "w"), 6);
  CHECK_REFS(HELD(module, "w"), 1);
}

Test(registry, a_parameter_is_a_trainable_leaf,
     .description = "Can an integer, or the result of an op, be trained?") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_set_entry(module, "w", entry_new(ENTRY_PARAMETER, make_scalar(1))));
  CHECK_TRUE(HELD(module, "w")->requires_grad);
  CHECK_FAILS(module_set_parameter(module, "w", I64(SHAPE(), 2)), ERROR_TYPE);
  CHECK_FAILS(module_set_parameter(module, "w", tensor_neg(HELD(module, "w"))), ERROR_VALUE);
  CHECK_VALUES(HELD(module, "w"), 1);
}

Test(registry, a_bad_name_changes_nothing,
     .description = "Is the tensor touched before the name has been checked?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *tensor = make_scalar(1);
  {
    SCOPE;
    CHECK_FAILS(module_set_parameter(module, "", tensor), ERROR_VALUE);
    CHECK_FAILS(module_set_parameter(module, "end.", tensor), ERROR_VALUE, "end.");
    CHECK_FAILS(module_set_child(module, ".start", make_holder()), ERROR_VALUE, ".start");
  }
  CHECK_FALSE(tensor->requires_grad);
  CHECK_REFS(tensor, 1);
  CHECK_OK(module_set_parameter(module, "a b", tensor));
  CHECK_ENTRIES(module, "a b");
}

Test(registry, sharing_is_not_a_cycle,
     .description = "A cycle may be one module long, or many. Two ways to one module are fine.") {
  SCOPE;
  Module *top = make_holder();
  Module *middle = make_holder();
  Module *bottom = make_holder();
  CHECK_OK(module_set_parameter(top, "w", make_scalar(1)) &&
           module_set_child(top, "first", make_holder()));
  CHECK_OK(module_set_child(top, "middle", middle) && module_set_child(middle, "bottom", bottom));
  CHECK_FAILS(module_set_child(bottom, "top", top), ERROR_VALUE);
  CHECK_FAILS(module_set_child(bottom, "self", bottom), ERROR_VALUE);
  CHECK_ENTRIES(bottom, "");
  CHECK_OK(module_set_child(top, "shortcut", bottom));
}

Test(registry, a_removed_list_takes_its_items,
     .description = "An item may be gone already, or be something else by now.") {
  SCOPE;
  Module *module = with_list();
  CHECK_OK(module_remove(module, "_log_0") &&
           module_set_parameter(module, "_log_1", make_scalar(1)));
  CHECK_OK(module_remove(module, "log"));
  CHECK_ENTRIES(module, "_log_1, _log_3");
  CHECK_FAILS(module_remove(module, "log"), ERROR_KEY, "log");
}

Test(registry, a_replaced_list_takes_its_items,
     .description = "When do the items go: before the checks, or after?") {
  SCOPE;
  Module *module = with_list();
  CHECK_FAILS(module_set_parameter(module, "log", I64(SHAPE(), 1)), ERROR_TYPE);
  CHECK_ENTRIES(module, "log, _log_0, _log_1, _log_2, _log_3");
  CHECK_OK(module_set_parameter(module, "log", HELD(module, "_log_2")));
  CHECK_ENTRIES(module, "log, _log_3");
  CHECK_VALUES(HELD(module, "log"), 2);
}

Test(registry, null_passes_the_error_on,
     .description = "A NULL argument means that an earlier call has failed.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_set_child(module, "c", make_holder()));
  CHECK_PASSES_ERROR_ON(module_set_parameter(module, "c", NULL));
  CHECK_PASSES_ERROR_ON(module_set_child(module, "c", NULL));
  CHECK_PASSES_ERROR_ON(module_set_child(NULL, "c", module));
  CHECK_PASSES_ERROR_ON(module_parameter(NULL, "c"));
  CHECK_PASSES_ERROR_ON(module_child(NULL, "c"));
  CHECK_PASSES_ERROR_ON(module_remove(NULL, "c"));
  CHECK_PASSES_ERROR_ON(module_has(NULL, "c"));
  CHECK_PASSES_ERROR_ON(module_has(module, "absent"));
  CHECK_ENTRIES(module, "c");
}
