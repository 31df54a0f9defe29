/* Making and calling modules, and registering what they hold. The contracts are in
 * forge/module.h. */
#include <string.h>

#include "forge/module.h"

// @solution
static void module_destroy(void *object) {
  Module *module = object;
  if (module->type->destroy != NULL) {
    module->type->destroy(module);
  }
  object_release(module->entries);
}

// @exercise
Module *module_new(const ModuleType *type) {
  size_t size = type->size == 0 ? sizeof(Module) : type->size;
  Module *module = object_new(size, module_destroy);
  memset(module + 1, 0, size - sizeof *module);
  module->type = type;
  module->training = true;
  SCOPE; /* so that the module is the only owner of its entries */
  module->entries = object_retain(dict_new());
  return module;
}

// @exercise
Tensor *module_call(Module *module, Tensor *x) {
  if (module == NULL || x == NULL) {
    return NULL;
  }
  if (module->type->forward == NULL) {
    error_set(ERROR_TYPE, "a %s cannot be called: it has no forward", module->type->name);
    return NULL;
  }
  SCOPE;
  return scope_export(module->type->forward(module, x));
}

// @solution
static void entry_destroy(void *object) {
  Entry *entry = object;
  object_release(entry->value);
}

// @exercise
Entry *entry_new(EntryKind kind, void *value) {
  if (value == NULL && kind != ENTRY_BUFFER_LIST) {
    return NULL;
  }
  Entry *entry = object_new(sizeof *entry, entry_destroy);
  entry->kind = kind;
  entry->value = object_retain(value);
  entry->persistent = true;
  entry->length = 0;
  return entry;
}

// @solution
/* Whether `target` is `module` or one of its descendants. */
static bool reaches(const Module *module, const Module *target) {
  if (module == target) {
    return true;
  }
  for (int64_t i = 0; i < module->entries->count; i++) {
    const Entry *entry = module->entries->items[i].value;
    if (entry->kind == ENTRY_CHILD && reaches(entry->value, target)) {
      return true;
    }
  }
  return false;
}

// @solution
/* The entry of this name and kind, or NULL. It sets no error. */
static Entry *find_entry(const Module *module, const char *name, EntryKind kind) {
  Entry *entry = module_has(module, name) ? dict_get(module->entries, name) : NULL;
  return entry != NULL && entry->kind == kind ? entry : NULL;
}

// @solution
/* Does nothing unless `name` is a buffer list. */
static void remove_list_items(Module *module, const char *name) {
  const Entry *list = find_entry(module, name, ENTRY_BUFFER_LIST);
  for (int64_t i = 0; list != NULL && i < list->length; i++) {
    char *item = list_item_name(name, i);
    if (find_entry(module, item, ENTRY_BUFFER) != NULL) {
      dict_remove(module->entries, item);
    }
    free(item);
  }
}

// @exercise
bool module_set_entry(Module *module, const char *name, Entry *entry) {
  if (module == NULL || entry == NULL) {
    return false;
  }
  if (name[0] == '\0' || strchr(name, '.') != NULL) {
    error_set(ERROR_VALUE, "a name cannot be empty or have a dot, got \"%s\"", name);
    return false;
  }
  if (entry->kind == ENTRY_CHILD && reaches(entry->value, module)) {
    error_set(ERROR_VALUE, "the child \"%s\" would make a %s contain itself", name,
              module->type->name);
    return false;
  }
  /* The last check, because it changes the tensor when it succeeds. */
  if (entry->kind == ENTRY_PARAMETER && tensor_require_grad(entry->value) == NULL) {
    return false;
  }
  if (entry->kind != ENTRY_BUFFER_LIST) {
    remove_list_items(module, name);
  }
  return dict_set(module->entries, name, entry);
}

// @exercise
bool module_set_parameter(Module *module, const char *name, Tensor *tensor) {
  SCOPE;
  return module_set_entry(module, name, entry_new(ENTRY_PARAMETER, tensor));
}

// @exercise
bool module_set_child(Module *module, const char *name, Module *child) {
  SCOPE;
  return module_set_entry(module, name, entry_new(ENTRY_CHILD, child));
}

// @exercise
bool module_has(const Module *module, const char *name) {
  return module != NULL && dict_contains(module->entries, name);
}

// @exercise
Entry *module_entry(const Module *module, const char *name, EntryKind kind) {
  if (module == NULL) {
    return NULL;
  }
  Entry *entry = dict_get(module->entries, name);
  if (entry == NULL) {
    error_set(ERROR_KEY, "this %s has no %s \"%s\"", module->type->name, entry_kind_name(kind),
              name);
    return NULL;
  }
  if (entry->kind != kind) {
    error_set(ERROR_TYPE, "\"%s\" is a %s of this %s, not a %s", name, entry_kind_name(entry->kind),
              module->type->name, entry_kind_name(kind));
    return NULL;
  }
  return entry;
}

// @exercise
Tensor *module_parameter(const Module *module, const char *name) {
  const Entry *entry = module_entry(module, name, ENTRY_PARAMETER);
  return entry == NULL ? NULL : entry->value;
}

// @exercise
Module *module_child(const Module *module, const char *name) {
  const Entry *entry = module_entry(module, name, ENTRY_CHILD);
  return entry == NULL ? NULL : entry->value;
}

// @exercise
bool module_remove(Module *module, const char *name) {
  if (module == NULL) {
    return false;
  }
  remove_list_items(module, name);
  return dict_remove(module->entries, name);
}
