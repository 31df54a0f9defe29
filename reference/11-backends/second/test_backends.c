/* Your own tests for week 11. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "check_matmul.h"
#include "check_registry.h"
#include "forge/backend.h"

Test(my_backends, a_new_registry_is_empty) {
  SCOPE;
  CHECK_INT(registry_kind(registry_new(), "forge"), PATH_ABSENT);
}

Test(my_backends, bad_paths_are_refused) {
  SCOPE;
  Registry *registry = REGISTRY("host");
  CHECK_OK(registry_set(registry, "host.slot", red));
  Function value = blue;
  CHECK_FAILS(registry_set(registry, "host..slot", red), ERROR_VALUE, "host..slot");
  CHECK_FAILS(registry_set(registry, "host.slot.x", red), ERROR_KEY, "host.slot.x");
  CHECK_FAILS(registry_set(registry, "host", red), ERROR_TYPE, "host");
  CHECK_FAILS(registry_add_group(registry, "host.slot"), ERROR_TYPE, "host.slot");
  CHECK_FAILS(registry_get(registry, "host['a b']", &value), ERROR_KEY, "host['a b']");
  CHECK_FAILS(registry_get(registry, "host", &value), ERROR_TYPE, "host");
  CHECK_FAILS(registry_remove(registry, "guest.slot"), ERROR_KEY, "guest.slot");
  CHECK_FAILS(registry_name(registry, "host.slot", 0), ERROR_TYPE, "host.slot");
  CHECK_FAILS(registry_name(registry, "host", 1), ERROR_INDEX, "host");
  CHECK_FAILS(registry_name(registry, "host", -1), ERROR_INDEX, "host");
  CHECK_FUNCTION(value, blue);
  CHECK_INT(registry_kind(registry, ""), PATH_INVALID);
}

Test(my_backends, null_passes_the_error_on) {
  SCOPE;
  Registry *registry = registry_new();
  CHECK_PASSES_ERROR_ON(registry_set(NULL, "a", red));
  CHECK_PASSES_ERROR_ON(override_begin(NULL, NULL, 0));
  CHECK_PASSES_ERROR_ON(use_backend(NULL, "toy"));
  CHECK_PASSES_ERROR_ON(backend_add(registry, "toy", NULL));
  CHECK_ABSENT(registry, "toy");
}

Test(my_backends, a_bound_slot_is_its_variable) {
  SCOPE;
  Function variable = red;
  Registry *registry = REGISTRY("host");
  CHECK_OK(registry_bind(registry, "host.slot", &variable));
  CHECK_FAILS(registry_bind(registry, "host.slot", &variable), ERROR_VALUE, "host.slot");
  CHECK_FAILS(registry_bind(registry, "guest.slot", &variable), ERROR_KEY, "guest.slot");
  CHECK_SLOT(registry, "host.slot", red);
  CHECK_OK(registry_set(registry, "host.slot", green));
  CHECK_OK(registry_remove(registry, "host"));
  CHECK_FUNCTION(variable, green);
}

Test(my_backends, an_override_is_undone_last_first) {
  SCOPE;
  Registry *registry = REGISTRY("host");
  CHECK_OK(registry_set(registry, "host.old", NULL));
  {
    OVERRIDE(both, registry, {"host.old", red}, {"host.new", green}, {"host['old']", blue});
    CHECK_SLOT(registry, "host.old", blue);
  }
  CHECK_SLOT(registry, "host.old", NULL);
  CHECK_MEMBERS(registry, "host", "old");
}

Test(my_backends, a_failed_override_changes_nothing) {
  SCOPE;
  Registry *registry = REGISTRY("host");
  const Change changes[] = {{"host.new", red}, {"host", green}};
  CHECK_FAILS(override_begin(registry, changes, 2), ERROR_TYPE, "host");
  CHECK_FAILS(override_begin(registry, changes, -1), ERROR_VALUE);
  CHECK_ABSENT(registry, "host.new");
  CHECK_REFS(registry, 1);
}

Test(my_backends, products_in_every_layout) {
  for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
    SCOPE;
    CHECK_FAST_MATMUL(make_operand(5, 3, layout, 1), make_operand(3, 11, layout, 2));
  }
}

Test(my_backends, products_that_are_empty_or_span_blocks) {
  const int64_t sizes[][3] = {{0, 2, 3}, {2, 0, 3}, {2, 3, 0}, {1, 258, 259}};
  for (int i = 0; i < 4; i++) {
    SCOPE;
    int64_t n = sizes[i][0], k = sizes[i][1], m = sizes[i][2];
    CHECK_FAST_MATMUL(make_operand(n, k, LAYOUT_ROWS, 1), make_operand(k, m, LAYOUT_ROWS, 2));
  }
}

Test(my_backends, a_dependency_gets_the_kernel_that_is_replaced) {
  SCOPE;
  Registry *registry = REGISTRY("forge", "toy", "toy.op", "toy.op.deps", "toy.op.deps.group");
  CHECK_OK(registry_set(registry, "toy.op.kernel", green));
  CHECK_OK(registry_set(registry, "toy.op.deps.op", NULL));
  CHECK_FAILS(use_backend(registry, "toy"), ERROR_KEY, "op");
  CHECK_ABSENT(registry, "forge.op");

  CHECK_OK(registry_set(registry, "forge.op", red));
  USE_BACKEND(toy, registry, "toy");
  CHECK_SLOT(registry, "forge.op", green);
  CHECK_SLOT(registry, "toy.op.deps.op", red);
}

Test(my_backends, members_without_a_kernel_are_ignored) {
  SCOPE;
  Registry *registry = REGISTRY("forge", "toy", "toy.empty", "toy.odd", "toy.odd.kernel");
  CHECK_OK(registry_set(registry, "toy.version", red));
  USE_BACKEND(toy, registry, "toy");
  CHECK_OK(toy);
  CHECK_INT(registry_count(registry, "forge"), 0);
}

Test(my_backends, fast_borrows_the_hosts_allocator) {
  SCOPE;
  Registry *registry = standard_registry();
  {
    USE_BACKEND(fast, registry, "fast");
    CHECK_FUNCTION(fast_matmul_deps.alloc, checked_malloc);
  }
  CHECK_FUNCTION(fast_matmul_deps.alloc, calloc);
}
