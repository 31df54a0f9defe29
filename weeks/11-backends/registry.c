/* A tree of named slots. The contracts are in forge/registry.h. */
#include "forge/registry.h"
#include "forge/dict.h"

Registry *registry_new(void) {
  TODO();
}

bool registry_add_group(Registry *registry, const char *path) {
  TODO();
}

bool registry_set(Registry *registry, const char *path, Function value) {
  TODO();
}

bool registry_get(const Registry *registry, const char *path, Function *value) {
  TODO();
}

bool registry_remove(Registry *registry, const char *path) {
  TODO();
}

PathKind registry_kind(const Registry *registry, const char *path) {
  TODO();
}

int64_t registry_count(const Registry *registry, const char *path) {
  TODO();
}

const char *registry_name(const Registry *registry, const char *path, int64_t index) {
  TODO();
}

bool registry_bind(Registry *registry, const char *path, void *variable) {
  TODO();
}
