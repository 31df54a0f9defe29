/* Tests of adding backends, and of using them. */
#include "forge/backend.h"
#include "check_registry.h"
#include "check_tensor.h"
#include "forge/fast_kernels.h"
#include "forge/fast_matmul.h"
#include "forge/ops.h"

Test(backend, overrides_every_op_it_exports,
     .description = "Build a list of changes, then begin it.") {
  SCOPE;
  Registry *registry = REGISTRY("forge", "toy", "toy.copy", "toy.fft");
  CHECK_OK(registry_set(registry, "forge.copy", red));
  CHECK_OK(registry_set(registry, "toy.copy.kernel", green));
  CHECK_OK(registry_set(registry, "toy.fft.kernel", blue));
  {
    USE_BACKEND(toy, registry, "toy");
    CHECK_SLOT(registry, "forge.copy", green);
    CHECK_SLOT(registry, "forge.fft", blue);
  }
  CHECK_SLOT(registry, "forge.copy", red);
  CHECK_ABSENT(registry, "forge.fft");
  CHECK_FAILS(use_backend(registry, "cuda"), ERROR_KEY, "cuda");
}

Test(backend, lends_the_hosts_services,
     .description = "Dependencies go the other way: from the host.") {
  SCOPE;
  Registry *registry = REGISTRY("forge", "toy", "toy.copy", "toy.copy.deps");
  CHECK_OK(registry_set(registry, "forge.alloc", red));
  CHECK_OK(registry_set(registry, "toy.copy.kernel", green));
  CHECK_OK(registry_set(registry, "toy.copy.deps['alloc']", blue));
  {
    USE_BACKEND(toy, registry, "toy");
    CHECK_SLOT(registry, "toy.copy.deps['alloc']", red);
  }
  CHECK_SLOT(registry, "toy.copy.deps['alloc']", blue);
}

Test(backend, adds_a_table_of_exports, .description = "backend.h draws the layout.") {
  SCOPE;
  static Function alloc = blue;
  const Binding deps[] = {{"alloc", &alloc}, {0}};
  const Export exports[] = {{"copy", red, NULL}, {"matmul", green, deps}, {0}};
  Registry *registry = registry_new();
  CHECK_OK(backend_add(registry, "toy", exports));
  CHECK_MEMBERS(registry, "toy", "copy, matmul");
  CHECK_SLOT(registry, "toy.copy.kernel", red);
  CHECK_SLOT(registry, "toy.matmul.deps['alloc']", blue);
}

Test(backend, fast_fills_the_real_slots,
     .description = "The host's slots are bound to `kernels`.") {
  SCOPE;
  Registry *registry = standard_registry();
  {
    USE_BACKEND(fast, registry, "fast");
    CHECK_FUNCTION(kernels.matmul, fast_matmul);
    CHECK_FUNCTION(kernels.adam, fast_adam);
    CHECK_VALUES(raw_matmul(F32(SHAPE(1, 2), 1, 2), F32(SHAPE(2, 1), 3, 4)), 1 * 3 + 2 * 4);
  }
  CHECK_FUNCTION(kernels.matmul, NULL);
}
