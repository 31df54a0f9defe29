/* Making and calling modules, and registering what they hold. The contracts are in
 * forge/module.h. */
#include <string.h>

#include "forge/module.h"

Module *module_new(const ModuleType *type) {
  TODO();
}

Tensor *module_call(Module *module, Tensor *x) {
  TODO();
}

Entry *entry_new(EntryKind kind, void *value) {
  TODO();
}

bool module_set_entry(Module *module, const char *name, Entry *entry) {
  TODO();
}

bool module_set_parameter(Module *module, const char *name, Tensor *tensor) {
  TODO();
}

bool module_set_child(Module *module, const char *name, Module *child) {
  TODO();
}

bool module_has(const Module *module, const char *name) {
  TODO();
}

Entry *module_entry(const Module *module, const char *name, EntryKind kind) {
  TODO();
}

Tensor *module_parameter(const Module *module, const char *name) {
  TODO();
}

Module *module_child(const Module *module, const char *name) {
  TODO();
}

bool module_remove(Module *module, const char *name) {
  TODO();
}
