/* Changes to a registry that are undone later. The contracts are in forge/registry.h. */
#include "forge/registry.h"

Override *override_begin(Registry *registry, const Change changes[], int64_t count) {
  TODO();
}

void override_end(Override **override) {
  TODO();
}
