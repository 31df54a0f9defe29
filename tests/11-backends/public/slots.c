/* Tests of slots and groups, found by path. */
#include "check_registry.h"

Test(slots, gets_what_was_set, .description = "A path of one step lives in the registry itself.") {
  SCOPE;
  Registry *registry = registry_new();
  CHECK_OK(registry_set(registry, "first", red) && registry_set(registry, "second", green));
  CHECK_OK(registry_set(registry, "first", blue));
  CHECK_SLOT(registry, "first", blue);
  CHECK_SLOT(registry, "second", green);
}

Test(slots, follows_a_dotted_path,
     .description = "Each step is looked up in the group before it.") {
  SCOPE;
  Registry *registry = REGISTRY("fast", "fast.matmul", "fast.matmul.deps");
  CHECK_OK(registry_set(registry, "fast.matmul.deps['alloc']", red));
  CHECK_SLOT(registry, "fast.matmul.deps.alloc", red);
  CHECK_GROUP(registry, "fast.matmul");
  CHECK_ABSENT(registry, "alloc");
}

Test(slots, a_slot_may_hold_null, .description = "Is an empty slot the same as no slot?") {
  SCOPE;
  Registry *registry = registry_new();
  CHECK_OK(registry_set(registry, "empty", NULL));
  CHECK_INT(registry_kind(registry, "empty"), PATH_SLOT);
  CHECK_SLOT(registry, "empty", NULL);
}

Test(slots, removes_a_group_with_its_slots, .description = "Who owns what a group holds?") {
  SCOPE;
  Registry *registry = REGISTRY("fast");
  CHECK_OK(registry_set(registry, "fast.copy", red));
  CHECK_OK(registry_remove(registry, "fast"));
  CHECK_ABSENT(registry, "fast");
  CHECK_ABSENT(registry, "fast.copy");
  CHECK_FAILS(registry_remove(registry, "fast"), ERROR_KEY, "fast");
}

Test(slots, refuses_bad_paths,
     .description = "Three things can go wrong, each with its own kind.") {
  SCOPE;
  Registry *registry = REGISTRY("forge");
  CHECK_FAILS(registry_set(registry, "forge..copy", red), ERROR_VALUE, "forge..copy");
  CHECK_FAILS(registry_set(registry, "froge.copy", red), ERROR_KEY, "froge.copy");
  CHECK_FAILS(registry_set(registry, "forge", red), ERROR_TYPE, "forge");
  CHECK_OK(registry_set(registry, "forge.copy", red));
}
