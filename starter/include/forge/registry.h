/* Week 11, registry.c and override.c: functions that can be found, and swapped, by name.
 *
 * A registry is a tree. A group holds named slots and other groups, as a folder holds files and
 * folders. A slot holds one function pointer, which may be NULL. A path (see slot_path.h) names
 * either: "fast.matmul" is a group, and "fast.matmul.deps['alloc']" a slot further down. What the
 * steps before the last lead to is the parent; for a path of one step, it is the registry itself.
 *
 * Paths are never NULL, and no function keeps a pointer to one. Unless it says otherwise, each
 * function that takes a path fails, changing nothing, with
 *   ERROR_VALUE  if the path is malformed, as path_split does
 *   ERROR_KEY    if the parent is missing, or a step on the way to it is a slot
 * and the message of every error has the whole path, as it was passed. */
#pragma once

#include <stdbool.h>

#include "forge/object.h"
#include "forge/slot_path.h"

/* Any function. Cast it back to its real type before calling it. */
typedef void (*Function)(void);

/* An object of your own design. */
typedef struct Registry Registry;

/* ---- Exercise "slots", in registry.c ---- */

/* A new, empty registry. Everything in it goes when it is destroyed. */
Registry *registry_new(void);

/* Adds an empty group. If the group is there already, it stays as it is, and the call succeeds.
 *
 * Also fails with ERROR_TYPE if `path` names a slot.
 *
 * Python: parent.name = SimpleNamespace() */
bool registry_add_group(Registry *registry, const char *path);

/* Puts `value` in the slot, which is added if it is not there.
 *
 * Also fails with ERROR_TYPE if `path` names a group.
 *
 * Python: parent.name = value */
bool registry_set(Registry *registry, const char *path, Function value);

/* Writes what the slot holds to *value, which is left alone on failure.
 *
 * Also fails with
 *   ERROR_KEY   if nothing has this path
 *   ERROR_TYPE  if it names a group */
bool registry_get(const Registry *registry, const char *path, Function *value);

/* Removes a slot, or a group with all that it holds.
 *
 * Also fails with ERROR_KEY if nothing has this path.
 *
 * Python: del parent.name */
bool registry_remove(Registry *registry, const char *path);

typedef enum { PATH_INVALID, PATH_ABSENT, PATH_SLOT, PATH_GROUP } PathKind;

/* What `path` names. A slot that holds NULL is still a slot. PATH_ABSENT means that nothing has
 * this path, whether or not its parent exists, and leaves the pending error alone.
 *
 * Fails, returning PATH_INVALID, only if the path is malformed or `registry` is NULL. */
PathKind registry_kind(const Registry *registry, const char *path);

/* ---- Exercise "groups", in registry.c ---- */

/* The number of slots and groups directly in a group.
 *
 * Also fails, returning -1, with
 *   ERROR_KEY   if nothing has this path
 *   ERROR_TYPE  if it names a slot */
int64_t registry_count(const Registry *registry, const char *path);

/* The name of one of them, counting from 0 in the order in which they were added. Setting a slot
 * again does not move it. The name is borrowed, and lasts until that slot or group is removed.
 *
 * Fails as registry_count does, and with ERROR_INDEX if `index` is negative or too large. */
const char *registry_name(const Registry *registry, const char *path, int64_t index);

/* Adds a slot that is another name for a C variable, such as kernels.matmul. Getting the slot reads
 * the variable, and setting it writes the variable. Binding, removing the slot and destroying the
 * registry all leave the variable alone.
 *
 * `variable` is the address of a function pointer of any type, which outlives the slot. All such
 * pointers are as large as a Function. Copy it with memcpy: C forbids reading it as another type.
 *
 * Also fails with ERROR_VALUE if something has this path already. */
bool registry_bind(Registry *registry, const char *path, void *variable);

/* ---- Exercise "override", in override.c ---- */

typedef struct {
  const char *path;
  Function value;
} Change;

/* What is needed to undo some changes. It is of your own design, and is not an Object: no scope
 * owns it, and only override_end frees it. */
typedef struct Override Override;

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses
/* Declares the variable `name`, and applies the changes until the end of the enclosing block,
 * however that is left. `name` is NULL if they could not be applied. Such blocks nest.
 *
 *   OVERRIDE(tracing, registry, {"forge.matmul", (Function)traced_matmul}, {"forge.copy", NULL});
 *
 * Python: with unittest.mock.patch(path, value, create=True): */
#define OVERRIDE(name, registry, ...)                                                              \
  Override *name __attribute__((cleanup(override_end), unused)) = override_begin(                  \
      (registry), (Change[]){__VA_ARGS__}, sizeof((Change[]){__VA_ARGS__}) / sizeof(Change))
// NOLINTEND(bugprone-macro-parentheses)

/* Applies `count` changes in order, as registry_set does, so of two for one slot the later wins.
 * If `count` is 0, `changes` may be NULL. The override retains the registry, and keeps no pointer
 * into `changes`. Until it ends, its slots may be set again, but must not be removed.
 *
 * Fails as registry_set does on the first change that cannot be applied, and with ERROR_VALUE if
 * `count` is negative. The changes before that one are undone, so that nothing has changed. */
Override *override_begin(Registry *registry, const Change changes[], int64_t count);

/* Undoes the changes, last first: a slot that was there gets back what it held, and a slot that was
 * added is REMOVED. Other slots, and the pending error, are left alone. Then it frees the override
 * and sets *override to NULL. If that is NULL already, it does nothing. */
void override_end(Override **override);
