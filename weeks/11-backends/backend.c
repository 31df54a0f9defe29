/* Putting backends into a registry, and switching them on. The contracts are in forge/backend.h. */
#include "forge/backend.h"
#include "forge/fast_matmul.h"

Override *use_backend(Registry *registry, const char *backend) {
  TODO();
}

bool backend_add(Registry *registry, const char *backend, const Export exports[]) {
  TODO();
}

Registry *standard_registry(void) {
  TODO();
}
