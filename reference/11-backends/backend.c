/* Putting backends into a registry, and switching them on. The contracts are in forge/backend.h. */
#include "forge/backend.h"
#include "forge/fast_matmul.h"

// @solution
/* The changes that a backend asks for. It owns their paths. */
typedef struct {
  Change *changes;
  int64_t count;
} Plan;

// @solution
static void plan_free(Plan *plan) {
  for (int64_t i = 0; i < plan->count; i++) {
    free((char *)plan->changes[i].path);
  }
  free(plan->changes);
}

// @solution
/* Notes that the slot `to` is to get what the slot `from` holds now. */
static bool plan_copy(Plan *plan, const Registry *registry, const char *to, const char *from) {
  Function value;
  if (!registry_get(registry, from, &value)) {
    return false;
  }
  plan->changes = checked_realloc(plan->changes, plan->count + 1, sizeof *plan->changes);
  plan->changes[plan->count++] = (Change){checked_strdup(to), value};
  return true;
}

// @solution
static bool plan_deps(Plan *plan, const Registry *registry, const char *deps) {
  int64_t count = registry_kind(registry, deps) == PATH_GROUP ? registry_count(registry, deps) : 0;
  for (int64_t i = 0; i < count; i++) {
    const char *name = registry_name(registry, deps, i);
    PathText slot = path_format("%s['%s']", deps, name);
    if (registry_kind(registry, slot.text) == PATH_SLOT &&
        !plan_copy(plan, registry, slot.text, path_format("forge['%s']", name).text)) {
      return false;
    }
  }
  return true;
}

// @solution
static bool plan_op(Plan *plan, const Registry *registry, const char *backend, const char *op) {
  PathText kernel = path_format("%s.%s.kernel", backend, op);
  if (registry_kind(registry, kernel.text) != PATH_SLOT) {
    return true;
  }
  return plan_copy(plan, registry, path_format("forge.%s", op).text, kernel.text) &&
         plan_deps(plan, registry, path_format("%s.%s.deps", backend, op).text);
}

// @exercise
Override *use_backend(Registry *registry, const char *backend) {
  int64_t count = registry_count(registry, backend);
  Plan plan = {0};
  bool ok = count >= 0;
  for (int64_t i = 0; ok && i < count; i++) {
    ok = plan_op(&plan, registry, backend, registry_name(registry, backend, i));
  }
  Override *override = ok ? override_begin(registry, plan.changes, plan.count) : NULL;
  plan_free(&plan);
  return override;
}

// @solution
static void add_bound_group(Registry *registry, const char *group, const Binding bindings[]) {
  registry_add_group(registry, group);
  for (const Binding *binding = bindings; binding->name != NULL; binding++) {
    registry_bind(registry, path_format("%s['%s']", group, binding->name).text, binding->variable);
  }
}

// @exercise
bool backend_add(Registry *registry, const char *backend, const Export exports[]) {
  if (exports == NULL || !registry_add_group(registry, backend)) {
    return false;
  }
  for (const Export *item = exports; item->name != NULL; item++) {
    PathText op = path_format("%s.%s", backend, item->name);
    registry_add_group(registry, op.text);
    registry_set(registry, path_format("%s.kernel", op.text).text, item->kernel);
    if (item->deps != NULL) {
      add_bound_group(registry, path_format("%s.deps", op.text).text, item->deps);
    }
  }
  return true;
}

// @exercise
Registry *standard_registry(void) {
  const Binding deps[] = {{"alloc", &fast_matmul_deps.alloc}, {0}};
  const Export matmul[] = {{"matmul", (Function)fast_matmul, deps}, {0}};
  Registry *registry = registry_new();
  add_bound_group(registry, "forge", HOST_BINDINGS);
  backend_add(registry, "fast", FAST_EXPORTS);
  backend_add(registry, "fast", matmul);
  return registry;
}
