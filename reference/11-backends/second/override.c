/* Changes to a registry that are undone later. The contracts are in forge/registry.h. */
#include "forge/registry.h"

#include <inttypes.h>

/* How to take one change back. */
typedef struct {
  char *path; /* owned */
  bool existed;
  Function old_value; /* if the slot existed */
} Undo;

struct Override {
  Registry *registry; /* retained */
  Undo *undos;        /* one for each change made so far */
  int64_t count;
};

/* Makes one change, and records it only if it succeeds. */
static bool apply(Override *override, Change change) {
  Registry *registry = override->registry;
  Undo undo = {.existed = registry_kind(registry, change.path) == PATH_SLOT};
  if (undo.existed) {
    registry_get(registry, change.path, &undo.old_value);
  }
  if (!registry_set(registry, change.path, change.value)) {
    return false;
  }
  undo.path = checked_strdup(change.path);
  override->undos[override->count++] = undo;
  return true;
}

Override *override_begin(Registry *registry, const Change changes[], int64_t count) {
  if (registry == NULL) {
    return NULL;
  }
  if (count < 0) {
    error_set(ERROR_VALUE, "an override cannot have %" PRId64 " changes", count);
    return NULL;
  }
  Override *override = checked_malloc(1, sizeof *override);
  *override = (Override){.registry = object_retain(registry),
                         .undos = checked_malloc((size_t)count, sizeof(Undo))};
  for (int64_t i = 0; i < count; i++) {
    if (!apply(override, changes[i])) {
      override_end(&override); /* rolls back, and keeps the error */
      return NULL;
    }
  }
  return override;
}

void override_end(Override **override) {
  Override *ending = *override;
  if (ending == NULL) {
    return;
  }
  for (int64_t i = ending->count - 1; i >= 0; i--) {
    Undo *undo = &ending->undos[i];
    if (undo->existed) {
      registry_set(ending->registry, undo->path, undo->old_value);
    } else {
      registry_remove(ending->registry, undo->path);
    }
    free(undo->path);
  }
  object_release(ending->registry);
  free(ending->undos);
  free(ending);
  *override = NULL;
}
