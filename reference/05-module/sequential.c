/* Modules in a row. The contracts are in forge/sequential.h. */
#include <inttypes.h>
#include <stdio.h>

#include "forge/sequential.h"

// @solution
/* The first layer from entry *next on, or NULL. Moves *next past it. */
static Module *next_layer(const Module *sequential, int64_t *next) {
  while (*next < sequential->entries->count) {
    const Entry *entry = sequential->entries->items[(*next)++].value;
    if (entry->kind == ENTRY_CHILD) {
      return entry->value;
    }
  }
  return NULL;
}

// @solution
static Tensor *sequential_forward(Module *self, Tensor *x) {
  int64_t next = 0;
  for (Module *layer = next_layer(self, &next); layer != NULL; layer = next_layer(self, &next)) {
    x = module_call(layer, x);
  }
  return x;
}

// @solution
static const ModuleType SEQUENTIAL_TYPE = {.name = "Sequential", .forward = sequential_forward};

// @exercise
Module *sequential_new(Module *const layers[], int64_t count) {
  if (count < 0) {
    error_set(ERROR_VALUE, "a Sequential cannot have %" PRId64 " layers", count);
    return NULL;
  }
  SCOPE;
  Module *sequential = module_new(&SEQUENTIAL_TYPE);
  for (int64_t i = 0; i < count; i++) {
    if (!sequential_append(sequential, layers[i])) {
      return NULL;
    }
  }
  return scope_export(sequential);
}

// @exercise
bool sequential_append(Module *sequential, Module *layer) {
  int64_t number = layer == NULL ? -1 : sequential_length(sequential);
  if (number < 0) {
    return false;
  }
  char name[sizeof "-9223372036854775808"];
  do {
    snprintf(name, sizeof name, "%" PRId64, number++);
  } while (module_has(sequential, name));
  return module_set_child(sequential, name, layer);
}

// @exercise
int64_t sequential_length(const Module *sequential) {
  if (sequential == NULL) {
    return -1;
  }
  if (sequential->type != &SEQUENTIAL_TYPE) {
    error_set(ERROR_TYPE, "expected a Sequential, got a %s", sequential->type->name);
    return -1;
  }
  int64_t length = 0;
  int64_t next = 0;
  while (next_layer(sequential, &next) != NULL) {
    length++;
  }
  return length;
}

// @exercise
Module *sequential_at(const Module *sequential, int64_t index) {
  int64_t length = sequential_length(sequential);
  if (length < 0) {
    return NULL;
  }
  if (index < -length || index >= length) {
    error_set(ERROR_INDEX, "there is no layer %" PRId64 " among %" PRId64, index, length);
    return NULL;
  }
  int64_t next = 0;
  for (int64_t skip = index < 0 ? index + length : index; skip > 0; skip--) {
    next_layer(sequential, &next);
  }
  return next_layer(sequential, &next);
}
