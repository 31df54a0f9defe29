/* A tree of named slots. The contracts are in forge/registry.h. */
#include "forge/registry.h"

#include <inttypes.h>
#include <string.h>

#include "forge/dict.h"

/* A slot or a group. */
typedef struct {
  Object object;
  Dict *members;  /* a group's Members, retained; NULL in a slot */
  void *variable; /* where a slot keeps its value: &own_value, unless it is bound */
  Function own_value;
} Member;

struct Registry {
  Object object;
  Dict *members; /* retained */
};

/* Where a path leads. */
typedef struct {
  SlotPath path;
  Dict *parent;   /* the members of the parent, or NULL if that is no group */
  Member *member; /* or NULL if nothing has this path */
} Place;

/* ---- Following paths ---- */

static const char *last_step(const Place *place) {
  return place->path.steps[place->path.count - 1];
}

static PathKind kind_of(const Member *member) {
  if (member == NULL) {
    return PATH_ABSENT;
  }
  return member->members != NULL ? PATH_GROUP : PATH_SLOT;
}

/* Fails only on a NULL registry or a malformed path. */
static bool follow(const Registry *registry, const char *path, Place *place) {
  if (registry == NULL || !path_split(path, &place->path)) {
    return false;
  }
  Dict *members = registry->members;
  for (int i = 0; i < place->path.count; i++) {
    const char *step = place->path.steps[i];
    place->parent = members;
    place->member = dict_contains(members, step) ? dict_get(members, step) : NULL;
    members = place->member != NULL ? place->member->members : NULL;
  }
  return true;
}

/* Follows a path whose parent must exist. */
static bool find_place(const Registry *registry, const char *path, Place *place) {
  if (!follow(registry, path, place)) {
    return false;
  }
  if (place->parent == NULL) {
    error_set(ERROR_KEY, "the parent of \"%s\" is missing, or is not a group", path);
    return false;
  }
  return true;
}

/* Follows a path that must name something. */
static bool find_existing(const Registry *registry, const char *path, Place *place) {
  if (!find_place(registry, path, place)) {
    return false;
  }
  if (place->member == NULL) {
    error_set(ERROR_KEY, "nothing has the path \"%s\"", path);
    return false;
  }
  return true;
}

static bool require_kind(const Member *member, PathKind kind, const char *path) {
  if (kind_of(member) != kind) {
    error_set(ERROR_TYPE, "\"%s\" is %s", path,
              kind == PATH_SLOT ? "a group, not a slot" : "a slot, not a group");
    return false;
  }
  return true;
}

/* The slot or group at `path`, which must be of this kind. */
static Member *find_member(const Registry *registry, const char *path, PathKind kind) {
  Place place;
  if (!find_existing(registry, path, &place) || !require_kind(place.member, kind, path)) {
    return NULL;
  }
  return place.member;
}

/* ---- Making slots and groups ---- */

static void member_destroy(void *object) {
  Member *member = object;
  object_release(member->members);
}

/* Puts an empty slot or group in a vacant place. Its parent is its only owner. */
static Member *add_member(const Place *place, PathKind kind) {
  SCOPE;
  Member *member = object_new(sizeof *member, member_destroy);
  member->members = kind == PATH_GROUP ? object_retain(dict_new()) : NULL;
  member->variable = &member->own_value;
  member->own_value = NULL;
  dict_set(place->parent, last_step(place), member);
  return member;
}

/* Like find_member, but adds what is not there. */
static Member *find_or_add_member(Registry *registry, const char *path, PathKind kind) {
  Place place;
  if (!find_place(registry, path, &place)) {
    return NULL;
  }
  if (place.member == NULL) {
    return add_member(&place, kind);
  }
  return require_kind(place.member, kind, path) ? place.member : NULL;
}

/* ---- The public functions ---- */

static void registry_destroy(void *object) {
  Registry *registry = object;
  object_release(registry->members);
}

Registry *registry_new(void) {
  SCOPE;
  Registry *registry = object_new(sizeof *registry, registry_destroy);
  registry->members = object_retain(dict_new());
  return scope_export(registry);
}

bool registry_add_group(Registry *registry, const char *path) {
  return find_or_add_member(registry, path, PATH_GROUP) != NULL;
}

bool registry_set(Registry *registry, const char *path, Function value) {
  Member *slot = find_or_add_member(registry, path, PATH_SLOT);
  if (slot == NULL) {
    return false;
  }
  memcpy(slot->variable, &value, sizeof value);
  return true;
}

bool registry_get(const Registry *registry, const char *path, Function *value) {
  const Member *slot = find_member(registry, path, PATH_SLOT);
  if (slot == NULL) {
    return false;
  }
  memmove(value, slot->variable, sizeof *value); /* `value` may be the bound variable itself */
  return true;
}

bool registry_remove(Registry *registry, const char *path) {
  Place place;
  return find_existing(registry, path, &place) && dict_remove(place.parent, last_step(&place));
}

PathKind registry_kind(const Registry *registry, const char *path) {
  Place place;
  return follow(registry, path, &place) ? kind_of(place.member) : PATH_INVALID;
}

int64_t registry_count(const Registry *registry, const char *path) {
  const Member *group = find_member(registry, path, PATH_GROUP);
  return group != NULL ? group->members->count : -1;
}

const char *registry_name(const Registry *registry, const char *path, int64_t index) {
  const Member *group = find_member(registry, path, PATH_GROUP);
  if (group == NULL) {
    return NULL;
  }
  if (index < 0 || index >= group->members->count) {
    error_set(ERROR_INDEX, "index %" PRId64 " is out of range for the %" PRId64 " names in \"%s\"",
              index, group->members->count, path);
    return NULL;
  }
  return group->members->items[index].name;
}

bool registry_bind(Registry *registry, const char *path, void *variable) {
  Place place;
  if (!find_place(registry, path, &place)) {
    return false;
  }
  if (place.member != NULL) {
    error_set(ERROR_VALUE, "cannot bind \"%s\": something has this path already", path);
    return false;
  }
  add_member(&place, PATH_SLOT)->variable = variable;
  return true;
}
