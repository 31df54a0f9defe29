/* Buffers, and lists of them. The contracts are in forge/buffers.h. */
#include <inttypes.h>

#include "forge/buffers.h"

/* Whether `tensor` may be a buffer, or an item of a list, of this name. */
static bool check_buffer(const char *name, const Tensor *tensor) {
  if (tensor == NULL) {
    return false;
  }
  if (tensor->requires_grad) {
    error_set(ERROR_VALUE, "the buffer \"%s\" must not require a gradient", name);
    return false;
  }
  return true;
}

bool module_register_buffer(Module *module, const char *name, Tensor *tensor, bool persistent) {
  if (module == NULL || !check_buffer(name, tensor)) {
    return false;
  }
  SCOPE;
  Entry *entry = entry_new(ENTRY_BUFFER, tensor);
  entry->persistent = persistent;
  return module_set_entry(module, name, entry);
}

Tensor *module_buffer(const Module *module, const char *name) {
  const Entry *entry = module_entry(module, name, ENTRY_BUFFER);
  return entry == NULL ? NULL : entry->value;
}

bool module_assign_buffer(Module *module, const char *name, Tensor *tensor) {
  if (tensor == NULL) {
    return false;
  }
  const Entry *old = module_entry(module, name, ENTRY_BUFFER);
  return old != NULL && module_register_buffer(module, name, tensor, old->persistent);
}

Dict *module_named_buffers(const Module *module, const char *prefix) {
  return module_named(module, prefix, ENTRY_BUFFER);
}

/* The entry of this name if it is of this kind, or else NULL. It sets no error. */
static const Entry *find_entry(const Module *module, const char *name, EntryKind kind) {
  const Entry *entry = module_has(module, name) ? dict_get(module->entries, name) : NULL;
  return entry != NULL && entry->kind == kind ? entry : NULL;
}

static bool has_null(Tensor *const tensors[], int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    if (tensors[i] == NULL) {
      return true;
    }
  }
  return false;
}

static bool check_items(const char *name, Tensor *const tensors[], int64_t count) {
  if (count < 0) {
    error_set(ERROR_VALUE, "the list \"%s\" cannot have %" PRId64 " items", name, count);
    return false;
  }
  for (int64_t i = 0; i < count; i++) {
    if (!check_buffer(name, tensors[i])) {
      return false;
    }
  }
  return true;
}

/* Removes those of the items in [first, end) that are still buffers. */
static void remove_items(Module *module, const char *name, int64_t first, int64_t end) {
  for (int64_t i = first; i < end; i++) {
    char *item_name = list_item_name(name, i);
    if (find_entry(module, item_name, ENTRY_BUFFER) != NULL) {
      module_remove(module, item_name);
    }
    free(item_name);
  }
}

bool module_register_buffer_list(Module *module, const char *name, Tensor *const tensors[],
                                 int64_t count, bool persistent) {
  if (module == NULL || has_null(tensors, count) || !check_items(name, tensors, count)) {
    return false;
  }
  SCOPE;
  for (int64_t i = 0; i < count; i++) {
    scope_hold(tensors[i]); // its only owner may be an entry that is about to be replaced
  }
  const Entry *old = find_entry(module, name, ENTRY_BUFFER_LIST);
  int64_t old_length = old == NULL ? 0 : old->length;

  Entry *list = entry_new(ENTRY_BUFFER_LIST, NULL);
  list->persistent = persistent;
  list->length = count;
  if (!module_set_entry(module, name, list)) {
    return false;
  }
  // The name and the tensors have been checked, so nothing can fail from here on.
  for (int64_t i = 0; i < count; i++) {
    char *item_name = list_item_name(name, i);
    module_register_buffer(module, item_name, tensors[i], persistent);
    free(item_name);
  }
  remove_items(module, name, count, old_length);
  return true;
}

static void tensor_list_destroy(void *object) {
  TensorList *list = object;
  for (int64_t i = 0; i < list->count; i++) {
    object_release(list->items[i]);
  }
}

TensorList *module_buffer_list(const Module *module, const char *name) {
  const Entry *entry = module_entry(module, name, ENTRY_BUFFER_LIST);
  if (entry == NULL) {
    return NULL;
  }
  SCOPE;
  TensorList *list =
      object_new(sizeof *list + entry->length * sizeof(Tensor *), tensor_list_destroy);
  list->count = 0; // always the number of items retained so far
  while (list->count < entry->length) {
    char *item_name = list_item_name(name, list->count);
    Tensor *item = module_buffer(module, item_name);
    free(item_name);
    if (item == NULL) {
      return NULL;
    }
    list->items[list->count++] = object_retain(item);
  }
  return scope_export(list);
}

bool module_assign_buffer_list(Module *module, const char *name, Tensor *const tensors[],
                               int64_t count) {
  if (has_null(tensors, count)) {
    return false;
  }
  const Entry *old = module_entry(module, name, ENTRY_BUFFER_LIST);
  return old != NULL && module_register_buffer_list(module, name, tensors, count, old->persistent);
}
