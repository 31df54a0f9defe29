/* Listing what a module and its descendants hold. The contracts are in forge/module.h. */
#include <stdio.h>
#include <string.h>

#include "forge/module.h"

Dict *module_walk(const Module *module, const char *prefix) {
  TODO();
}

Dict *module_named(const Module *module, const char *prefix, EntryKind kind) {
  TODO();
}

Dict *module_named_parameters(const Module *module, const char *prefix) {
  TODO();
}

Dict *module_parameters(const Module *module) {
  TODO();
}

Dict *module_children(const Module *module) {
  TODO();
}

bool module_zero_grad(Module *module) {
  TODO();
}
