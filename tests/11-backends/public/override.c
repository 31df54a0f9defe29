/* Tests of changes that last for one block. */
#include "check_registry.h"

static Registry *make_host(void) {
  Registry *registry = REGISTRY("forge");
  CHECK_OK(registry_set(registry, "forge.matmul", red));
  return registry;
}

Test(override, restores_what_was_there,
     .description = "Note the old value before you set the new.") {
  SCOPE;
  Registry *registry = make_host();
  {
    OVERRIDE(change, registry, {"forge.matmul", green});
    CHECK_OK(change);
    CHECK_SLOT(registry, "forge.matmul", green);
  }
  CHECK_SLOT(registry, "forge.matmul", red);
}

Test(override, removes_what_it_added, .description = "Setting a slot to NULL does not remove it.") {
  SCOPE;
  Registry *registry = make_host();
  {
    OVERRIDE(change, registry, {"forge.fft", green});
    CHECK_SLOT(registry, "forge.fft", green);
  }
  CHECK_ABSENT(registry, "forge.fft");
}

Test(override, one_slot_twice,
     .description = "What does the second change note as the old value?") {
  SCOPE;
  Registry *registry = make_host();
  {
    OVERRIDE(change, registry, {"forge.matmul", green}, {"forge.matmul", blue});
    CHECK_SLOT(registry, "forge.matmul", blue);
  }
  CHECK_SLOT(registry, "forge.matmul", red);
}

Test(override, rolls_back_on_failure, .description = "The first change was made. Who undoes it?") {
  SCOPE;
  Registry *registry = make_host();
  const Change changes[] = {{"forge.matmul", green}, {"froge.copy", blue}};
  CHECK_FAILS(override_begin(registry, changes, 2), ERROR_KEY, "froge.copy");
  CHECK_SLOT(registry, "forge.matmul", red);
  Override *override = override_begin(registry, changes, 1);
  CHECK_OK(override);
  override_end(&override);
  CHECK_NULL(override);
}
