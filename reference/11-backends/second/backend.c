/* Putting backends into a registry, and switching them on. The contracts are in forge/backend.h. */
#include "forge/backend.h"
#include "forge/fast_matmul.h"

#define HOST "forge"

/* ---- Using a backend ---- */

/* A growing list of changes, which owns their paths. */
typedef struct {
  Change *changes;
  int64_t count;
} Plan;

/* Plans to give the slot `to` what the slot `from` holds now. Fails as registry_get does. */
static bool plan_copy(Plan *plan, const Registry *registry, const char *to, const char *from) {
  Function value;
  if (!registry_get(registry, from, &value)) {
    return false;
  }
  plan->changes = checked_realloc(plan->changes, (size_t)plan->count + 1, sizeof(Change));
  plan->changes[plan->count++] = (Change){checked_strdup(to), value};
  return true;
}

static void plan_free(Plan *plan) {
  for (int64_t i = 0; i < plan->count; i++) {
    free((char *)plan->changes[i].path);
  }
  free(plan->changes);
}

/* The path of something in a group, spelt as a key, which suits every name. */
static PathText key_path(const char *group, const char *name) {
  return path_format("%s['%s']", group, name);
}

/* Plans to lend the host's services to the slots in the group `deps`, if there is one. */
static bool plan_deps(Plan *plan, const Registry *registry, const char *deps) {
  if (registry_kind(registry, deps) != PATH_GROUP) {
    return true;
  }
  int64_t count = registry_count(registry, deps);
  for (int64_t i = 0; i < count; i++) {
    const char *name = registry_name(registry, deps, i);
    PathText dependency = key_path(deps, name);
    if (registry_kind(registry, dependency.text) == PATH_SLOT &&
        !plan_copy(plan, registry, dependency.text, key_path(HOST, name).text)) {
      return false;
    }
  }
  return true;
}

/* Plans the changes for one member of a backend: none, unless it is a group with a kernel. */
static bool plan_op(Plan *plan, const Registry *registry, const char *backend, const char *op) {
  /* No path goes on after a key, so only a group that holds something surely has a plain name. */
  PathText member = key_path(backend, op);
  if (registry_kind(registry, member.text) != PATH_GROUP ||
      registry_count(registry, member.text) == 0) {
    return true;
  }
  PathText kernel = path_format("%s.%s.kernel", backend, op);
  if (registry_kind(registry, kernel.text) != PATH_SLOT) {
    return true;
  }
  return plan_copy(plan, registry, path_format(HOST ".%s", op).text, kernel.text) &&
         plan_deps(plan, registry, path_format("%s.%s.deps", backend, op).text);
}

Override *use_backend(Registry *registry, const char *backend) {
  /* Planning only reads, so every value is the one from before the call. */
  Plan plan = {0};
  int64_t count = registry_count(registry, backend);
  bool planned = count >= 0;
  for (int64_t i = 0; planned && i < count; i++) {
    planned = plan_op(&plan, registry, backend, registry_name(registry, backend, i));
  }
  Override *override = planned ? override_begin(registry, plan.changes, plan.count) : NULL;
  plan_free(&plan);
  return override;
}

/* ---- Adding backends ---- */

/* Adds a group with a bound slot for each binding. */
static bool add_bindings(Registry *registry, const char *group, const Binding bindings[]) {
  bool added = registry_add_group(registry, group);
  for (const Binding *binding = bindings; added && binding->name != NULL; binding++) {
    added = registry_bind(registry, key_path(group, binding->name).text, binding->variable);
  }
  return added;
}

static bool add_export(Registry *registry, const char *backend, const Export *export) {
  PathText op = path_format("%s.%s", backend, export->name);
  if (!registry_add_group(registry, op.text) ||
      !registry_set(registry, path_format("%s.kernel", op.text).text, export->kernel)) {
    return false;
  }
  return export->deps == NULL ||
         add_bindings(registry, path_format("%s.deps", op.text).text, export->deps);
}

bool backend_add(Registry *registry, const char *backend, const Export exports[]) {
  bool added = exports != NULL && registry_add_group(registry, backend);
  for (const Export *export = exports; added && export->name != NULL; export ++) {
    added = add_export(registry, backend, export);
  }
  return added;
}

Registry *standard_registry(void) {
  const Binding matmul_deps[] = {{"alloc", &fast_matmul_deps.alloc}, {0}};
  const Export matmul[] = {{"matmul", (Function)fast_matmul, matmul_deps}, {0}};

  /* The tables are valid and the registry is new, so nothing here can fail. */
  Registry *registry = registry_new();
  add_bindings(registry, HOST, HOST_BINDINGS);
  backend_add(registry, "fast", FAST_EXPORTS);
  backend_add(registry, "fast", matmul);
  return registry;
}
