/* Buffers, and lists of them. The contracts are in forge/buffers.h. */
#include <inttypes.h>

#include "forge/buffers.h"

// @solution
static bool can_be_buffer(const Tensor *tensor, const char *name) {
  if (tensor == NULL) {
    return false;
  }
  if (tensor->requires_grad) {
    error_set(ERROR_VALUE, "the buffer \"%s\" cannot require a gradient: detach it first", name);
    return false;
  }
  return true;
}

// @exercise
bool module_register_buffer(Module *module, const char *name, Tensor *tensor, bool persistent) {
  if (module == NULL || !can_be_buffer(tensor, name)) {
    return false;
  }
  SCOPE;
  Entry *entry = entry_new(ENTRY_BUFFER, tensor);
  entry->persistent = persistent;
  return module_set_entry(module, name, entry);
}

// @exercise
Tensor *module_buffer(const Module *module, const char *name) {
  const Entry *entry = module_entry(module, name, ENTRY_BUFFER);
  return entry == NULL ? NULL : entry->value;
}

// @exercise
bool module_assign_buffer(Module *module, const char *name, Tensor *tensor) {
  const Entry *old = tensor == NULL ? NULL : module_entry(module, name, ENTRY_BUFFER);
  return old != NULL && module_register_buffer(module, name, tensor, old->persistent);
}

// @exercise
Dict *module_named_buffers(const Module *module, const char *prefix) {
  return module_named(module, prefix, ENTRY_BUFFER);
}

// @solution
/* The entry of this name and kind, or NULL. It sets no error. */
static const Entry *entry_if_any(const Module *module, const char *name, EntryKind kind) {
  const Entry *entry = module_has(module, name) ? dict_get(module->entries, name) : NULL;
  return entry != NULL && entry->kind == kind ? entry : NULL;
}

// @solution
static void remove_tail(Module *module, const char *name, int64_t begin, int64_t end) {
  for (int64_t i = begin; i < end; i++) {
    char *item = list_item_name(name, i);
    if (entry_if_any(module, item, ENTRY_BUFFER) != NULL) {
      module_remove(module, item);
    }
    free(item);
  }
}

// @exercise
bool module_register_buffer_list(Module *module, const char *name, Tensor *const tensors[],
                                 int64_t count, bool persistent) {
  if (module == NULL) {
    return false;
  }
  if (count < 0) {
    error_set(ERROR_VALUE, "the list \"%s\" cannot have %" PRId64 " items", name, count);
    return false;
  }
  SCOPE;
  for (int64_t i = 0; i < count; i++) {
    if (!can_be_buffer(tensors[i], name)) {
      return false;
    }
    /* Its only owner may be an entry that is about to be replaced. */
    scope_hold(tensors[i]);
  }
  const Entry *old = entry_if_any(module, name, ENTRY_BUFFER_LIST);
  int64_t old_length = old == NULL ? 0 : old->length;
  Entry *list = entry_new(ENTRY_BUFFER_LIST, NULL);
  list->length = count;
  list->persistent = persistent;
  if (!module_set_entry(module, name, list)) {
    return false;
  }
  for (int64_t i = 0; i < count; i++) {
    char *item = list_item_name(name, i);
    module_register_buffer(module, item, tensors[i], persistent);
    free(item);
  }
  remove_tail(module, name, count, old_length);
  return true;
}

// @solution
static void tensor_list_destroy(void *object) {
  TensorList *list = object;
  for (int64_t i = 0; i < list->count; i++) {
    object_release(list->items[i]);
  }
}

// @exercise
TensorList *module_buffer_list(const Module *module, const char *name) {
  const Entry *entry = module_entry(module, name, ENTRY_BUFFER_LIST);
  if (entry == NULL) {
    return NULL;
  }
  size_t size = sizeof(TensorList) + entry->length * sizeof(Tensor *);
  TensorList *list = object_new(size, tensor_list_destroy);
  /* The count grows with the items, so that a list left half done can be destroyed. */
  for (list->count = 0; list->count < entry->length; list->count++) {
    char *item = list_item_name(name, list->count);
    Tensor *tensor = module_buffer(module, item);
    free(item);
    if (tensor == NULL) {
      return NULL;
    }
    list->items[list->count] = object_retain(tensor);
  }
  return list;
}

// @exercise
bool module_assign_buffer_list(Module *module, const char *name, Tensor *const tensors[],
                               int64_t count) {
  const Entry *list = module_entry(module, name, ENTRY_BUFFER_LIST);
  if (list == NULL) {
    return false;
  }
  return module_register_buffer_list(module, name, tensors, count, list->persistent);
}
