/* A tree of named slots. The contracts are in forge/registry.h. */
#include "forge/registry.h"
#include "forge/dict.h"

// @solution
#include <inttypes.h>
#include <string.h>

// @solution
/* The registry, its groups and its slots are all items of this one type. */
struct Registry {
  Object object;
  Dict *members;  /* of a group; NULL for a slot */
  void *variable; /* where a slot's value is: a bound variable, or `value` below */
  Function value;
};

// @solution
typedef struct Registry Item;

// @solution
/* Where a path leads. */
typedef struct {
  SlotPath path;
  Item *parent; /* a group, or NULL */
  Item *item;   /* or NULL */
} Place;

// @solution
static void item_destroy(void *object) {
  Item *item = object;
  object_release(item->members);
}

// @solution
static Item *item_new(Dict *members) {
  Item *item = object_new(sizeof *item, item_destroy);
  item->members = object_retain(members);
  item->variable = &item->value;
  item->value = NULL;
  return item;
}

// @solution
static const char *last_step(const Place *place) {
  return place->path.steps[place->path.count - 1];
}

// @solution
/* Fails only on a NULL registry or a malformed path. */
static bool locate(const Registry *registry, const char *path, Place *place) {
  if (registry == NULL || !path_split(path, &place->path)) {
    return false;
  }
  place->parent = NULL;
  place->item = (Item *)registry;
  for (int i = 0; i < place->path.count; i++) {
    const char *step = place->path.steps[i];
    Item *group = place->item != NULL && place->item->members != NULL ? place->item : NULL;
    bool found = group != NULL && dict_contains(group->members, step);
    place->parent = group;
    place->item = found ? dict_get(group->members, step) : NULL;
  }
  return true;
}

// @solution
static bool locate_in_group(const Registry *registry, const char *path, Place *place) {
  if (!locate(registry, path, place)) {
    return false;
  }
  if (place->parent == NULL) {
    error_set(ERROR_KEY, "the parent of %s is not a group in the registry", path);
    return false;
  }
  return true;
}

// @solution
static PathKind kind_of(const Item *item) {
  if (item == NULL) {
    return PATH_ABSENT;
  }
  return item->members == NULL ? PATH_SLOT : PATH_GROUP;
}

// @solution
static bool require_item(const Item *item, const char *path) {
  if (item == NULL) {
    error_set(ERROR_KEY, "there is no %s in the registry", path);
  }
  return item != NULL;
}

// @solution
static bool require_kind(const Item *item, PathKind kind, const char *path) {
  if (!require_item(item, path)) {
    return false;
  }
  if (kind_of(item) != kind) {
    error_set(ERROR_TYPE, "%s is not a %s", path, kind == PATH_SLOT ? "slot" : "group");
    return false;
  }
  return true;
}

// @solution
static Item *find(const Registry *registry, const char *path, PathKind kind) {
  Place place;
  return locate(registry, path, &place) && require_kind(place.item, kind, path) ? place.item : NULL;
}

// @solution
static void add_item(Place *place, PathKind kind) {
  SCOPE;
  place->item = item_new(kind == PATH_GROUP ? dict_new() : NULL);
  dict_set(place->parent->members, last_step(place), place->item);
}

// @solution
static Item *find_or_add(Registry *registry, const char *path, PathKind kind) {
  Place place;
  if (!locate_in_group(registry, path, &place)) {
    return NULL;
  }
  if (place.item == NULL) {
    add_item(&place, kind);
  }
  return require_kind(place.item, kind, path) ? place.item : NULL;
}

// @exercise
Registry *registry_new(void) {
  return item_new(dict_new());
}

// @exercise
bool registry_add_group(Registry *registry, const char *path) {
  return find_or_add(registry, path, PATH_GROUP) != NULL;
}

// @exercise
bool registry_set(Registry *registry, const char *path, Function value) {
  Item *slot = find_or_add(registry, path, PATH_SLOT);
  if (slot == NULL) {
    return false;
  }
  memcpy(slot->variable, &value, sizeof value);
  return true;
}

// @exercise
bool registry_get(const Registry *registry, const char *path, Function *value) {
  const Item *slot = find(registry, path, PATH_SLOT);
  if (slot == NULL) {
    return false;
  }
  memcpy(value, slot->variable, sizeof *value);
  return true;
}

// @exercise
bool registry_remove(Registry *registry, const char *path) {
  Place place;
  return locate(registry, path, &place) && require_item(place.item, path) &&
         dict_remove(place.parent->members, last_step(&place));
}

// @exercise
PathKind registry_kind(const Registry *registry, const char *path) {
  Place place;
  return locate(registry, path, &place) ? kind_of(place.item) : PATH_INVALID;
}

// @exercise
int64_t registry_count(const Registry *registry, const char *path) {
  const Item *group = find(registry, path, PATH_GROUP);
  return group == NULL ? -1 : group->members->count;
}

// @exercise
const char *registry_name(const Registry *registry, const char *path, int64_t index) {
  const Item *group = find(registry, path, PATH_GROUP);
  if (group == NULL) {
    return NULL;
  }
  if (index < 0 || index >= group->members->count) {
    error_set(ERROR_INDEX, "%s has no member number %" PRId64, path, index);
    return NULL;
  }
  return group->members->items[index].name;
}

// @exercise
bool registry_bind(Registry *registry, const char *path, void *variable) {
  Place place;
  if (!locate_in_group(registry, path, &place)) {
    return false;
  }
  if (place.item != NULL) {
    error_set(ERROR_VALUE, "cannot bind %s: it is in the registry already", path);
    return false;
  }
  add_item(&place, PATH_SLOT);
  place.item->variable = variable;
  return true;
}
