/* Week 5, dict.c: an ordered map from names to objects. Exercise "dict".
 *
 * A name is any string, of any length; it is never NULL. Items stay in the order in which their
 * names were first set. Anyone may read the members, but only dict.c writes them:
 *
 *   for (int64_t i = 0; i < dict->count; i++) {
 *     puts(dict->items[i].name);
 *   }
 *
 * Dicts are small, so a look-up may take time linear in the number of items. */
#pragma once

#include <stdbool.h>

#include "forge/object.h"

typedef struct {
  char *name;  /* a copy of the dict's own */
  void *value; /* any object, retained; never NULL */
} DictItem;

typedef struct {
  Object object;
  DictItem *items; /* may move whenever an item is added or removed */
  int64_t count;
  int64_t capacity; /* how many items there is room for */
} Dict;

/* A new, empty dict. When it is destroyed, it frees its names and releases its values.
 *
 * Python: {} */
Dict *dict_new(void);

/* Whether an item has this name. It never sets an error, and is false for a NULL dict.
 *
 * Python: name in dict */
bool dict_contains(const Dict *dict, const char *name);

/* The value under `name`. It is borrowed: it may not outlive its item unless you retain it.
 *
 * Fails with ERROR_KEY if there is none; the message has the name.
 *
 * Python: dict[name] */
void *dict_get(const Dict *dict, const char *name);

/* Puts `value` under `name`. A new name goes to the end. A known one keeps its place, and its old
 * value, which may be `value` itself, is released. `name` may be the item's own string.
 *
 * Fails only if `dict` or `value` is NULL.
 *
 * Python: dict[name] = value */
bool dict_set(Dict *dict, const char *name, void *value);

/* Removes the item and releases its value. The others keep their order. `name` may be the item's
 * own string.
 *
 * Fails as dict_get does.
 *
 * Python: del dict[name] */
bool dict_remove(Dict *dict, const char *name);
