/* Changes to a registry that are undone later. The contracts are in forge/registry.h. */
#include "forge/registry.h"

// @solution
typedef struct {
  char *path;
  bool existed;
  Function old_value;
} Undo;

// @solution
struct Override {
  Registry *registry; /* retained */
  Undo *log;          /* one item for each change that was applied */
  int64_t count;
};

// @solution
static bool apply(Override *override, Change change) {
  Undo undo = {.existed = registry_kind(override->registry, change.path) == PATH_SLOT};
  if (undo.existed) {
    registry_get(override->registry, change.path, &undo.old_value);
  }
  if (!registry_set(override->registry, change.path, change.value)) {
    return false;
  }
  undo.path = checked_strdup(change.path);
  override->log[override->count++] = undo;
  return true;
}

// @exercise
Override *override_begin(Registry *registry, const Change changes[], int64_t count) {
  if (registry == NULL) {
    return NULL;
  }
  if (count < 0) {
    error_set(ERROR_VALUE, "the number of changes is negative");
    return NULL;
  }
  Override *override = checked_malloc(1, sizeof *override);
  override->registry = object_retain(registry);
  override->log = checked_malloc(count, sizeof *override->log);
  override->count = 0;
  for (int64_t i = 0; i < count; i++) {
    if (!apply(override, changes[i])) {
      override_end(&override);
      return NULL;
    }
  }
  return override;
}

// @exercise
void override_end(Override **override) {
  Override *ending = *override;
  if (ending == NULL) {
    return;
  }
  for (int64_t i = ending->count - 1; i >= 0; i--) {
    Undo undo = ending->log[i];
    if (undo.existed) {
      registry_set(ending->registry, undo.path, undo.old_value);
    } else {
      registry_remove(ending->registry, undo.path);
    }
    free(undo.path);
  }
  object_release(ending->registry);
  free(ending->log);
  free(ending);
  *override = NULL;
}
