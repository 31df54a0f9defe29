/* Tests of listing a group, and of slots that are bound to variables. */
#include "check_registry.h"

Test(groups, lists_members_as_they_came, .description = "Slots and groups share one order.") {
  SCOPE;
  Registry *registry = REGISTRY("fast", "fast.matmul");
  CHECK_OK(registry_set(registry, "fast.copy", red) && registry_add_group(registry, "fast.adam"));
  CHECK_MEMBERS(registry, "fast", "matmul, copy, adam");
  CHECK_INT(registry_count(registry, "fast.adam"), 0);
}

Test(groups, refuses_what_is_not_there,
     .description = "Check the path first, and then the index.") {
  SCOPE;
  Registry *registry = REGISTRY("fast", "fast.matmul");
  CHECK_FAILS(registry_count(registry, "slow") != -1, ERROR_KEY, "slow");
  CHECK_FAILS(registry_name(registry, "fast", 1), ERROR_INDEX, "fast");
  CHECK_STRING(registry_name(registry, "fast", 0), "matmul");
}

Test(groups, a_bound_slot_is_its_variable,
     .description = "Does the slot hold a value, or an address?") {
  SCOPE;
  static Function variable = red;
  Registry *registry = registry_new();
  CHECK_OK(registry_bind(registry, "hook", &variable));
  CHECK_SLOT(registry, "hook", red);
  CHECK_OK(registry_set(registry, "hook", green));
  CHECK_FUNCTION(variable, green);
  variable = blue;
  CHECK_SLOT(registry, "hook", blue);
}
