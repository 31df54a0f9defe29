/* An ordered map from names to objects. The contracts are in forge/dict.h. */
#include <string.h>

#include "forge/dict.h"

// @solution
static void dict_destroy(void *object) {
  Dict *dict = object;
  for (int64_t i = 0; i < dict->count; i++) {
    free(dict->items[i].name);
    object_release(dict->items[i].value);
  }
  free(dict->items);
}

// @exercise
Dict *dict_new(void) {
  Dict *dict = object_new(sizeof *dict, dict_destroy);
  dict->items = NULL;
  dict->count = 0;
  dict->capacity = 0;
  return dict;
}

// @solution
static DictItem *find_item(const Dict *dict, const char *name) {
  for (int64_t i = 0; i < dict->count; i++) {
    if (strcmp(dict->items[i].name, name) == 0) {
      return &dict->items[i];
    }
  }
  return NULL;
}

// @solution
static DictItem *require_item(const Dict *dict, const char *name) {
  if (dict == NULL) {
    return NULL;
  }
  DictItem *item = find_item(dict, name);
  if (item == NULL) {
    error_set(ERROR_KEY, "nothing is named \"%s\"", name);
  }
  return item;
}

// @exercise
bool dict_contains(const Dict *dict, const char *name) {
  return dict != NULL && find_item(dict, name) != NULL;
}

// @exercise
void *dict_get(const Dict *dict, const char *name) {
  const DictItem *item = require_item(dict, name);
  return item == NULL ? NULL : item->value;
}

// @solution
static DictItem *append_item(Dict *dict, const char *name) {
  if (dict->count == dict->capacity) {
    dict->capacity = dict->capacity == 0 ? 4 : 2 * dict->capacity;
    dict->items = checked_realloc(dict->items, dict->capacity, sizeof *dict->items);
  }
  DictItem *item = &dict->items[dict->count++];
  *item = (DictItem){.name = checked_strdup(name), .value = NULL};
  return item;
}

// @exercise
bool dict_set(Dict *dict, const char *name, void *value) {
  if (dict == NULL || value == NULL) {
    return false;
  }
  DictItem *item = find_item(dict, name);
  if (item == NULL) {
    item = append_item(dict, name);
  }
  /* Retain first: the old value may be `value` itself, or its only owner. */
  void *old = item->value;
  item->value = object_retain(value);
  object_release(old);
  return true;
}

// @exercise
bool dict_remove(Dict *dict, const char *name) {
  DictItem *item = require_item(dict, name);
  if (item == NULL) {
    return false;
  }
  DictItem removed = *item;
  dict->count--;
  memmove(item, item + 1, (dict->items + dict->count - item) * sizeof *item);
  free(removed.name);
  object_release(removed.value);
  return true;
}
