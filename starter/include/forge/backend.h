/* Week 11, backend.c: a backend is a set of kernels that can stand in for the plain loops.
 *
 * The host is the group "forge". A backend is any other group, laid out like this:
 *
 *   forge.matmul                 a slot of the host, bound to kernels.matmul
 *   forge.alloc                  a service of the host
 *   fast.matmul.kernel           the backend "fast" exports the op "matmul"
 *   fast.matmul.deps['alloc']    and that kernel depends on the service "alloc" */
#pragma once

#include "forge/registry.h"

/* ---- Given ---- */

/* Called like calloc, but the memory need not be zeroed. Give it back with free().
 *
 * When memory runs out, checked_malloc aborts, but calloc returns NULL. A kernel that is handed
 * NULL may panic, or do without the memory. No test has an allocator return NULL. */
typedef void *(*Allocator)(size_t count, size_t size);

/* What fast_matmul needs from its host. On its own, it uses calloc. */
typedef struct {
  Allocator alloc;
} MatmulDeps;

extern MatmulDeps fast_matmul_deps;

/* In each list of these two kinds, the last item has the name NULL. */
typedef struct {
  const char *name;
  void *variable; /* for registry_bind */
} Binding;

typedef struct {
  const char *name; /* of the op */
  Function kernel;
  const Binding *deps; /* or NULL */
} Export;

/* Each member of `kernels` under its own name, and "alloc", which holds checked_malloc. */
extern const Binding HOST_BINDINGS[];

/* The kernels of fast_kernels.h. */
extern const Export FAST_EXPORTS[];

/* Loads OpenBLAS, and returns the backend "blas", which exports only "matmul". The variable
 * FORGE_OPENBLAS names another file to load than libopenblas.so.0.
 *
 * Fails with ERROR_IO if it is not installed; the message says how to get it. */
const Export *blas_exports(void);

/* ---- Exercise "backend" ---- */

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses
/* Declares the variable `name`, and uses a backend until the end of the enclosing block, however
 * that is left. `name` is NULL if the backend could not be used.
 *
 *   USE_BACKEND(fast, registry, "fast"); */
#define USE_BACKEND(name, registry, backend)                                                       \
  Override *name __attribute__((cleanup(override_end), unused)) = use_backend((registry), (backend))
// NOLINTEND(bugprone-macro-parentheses)

/* Begins one override, which override_end ends. For each group <op> directly in the group `backend`
 * that has a slot named "kernel":
 *
 *   the slot forge.<op>, which need not exist, gets the value of <backend>.<op>.kernel;
 *   if there is a group <backend>.<op>.deps, each slot <name> in it gets the value of forge.<name>.
 *
 * Those are the values from before the call, so a kernel that depends on "matmul" gets the one that
 * it replaces. Anything else in the backend is ignored. `backend` and each <op> are plain names,
 * but a <name> may be any key.
 *
 * Fails, changing nothing,
 *   as registry_count does, if `backend` is not a group
 *   as registry_get does, if the host lacks a dependency; the message has the dependency's name
 *   as override_begin does */
Override *use_backend(Registry *registry, const char *backend);

/* Adds the group `backend`, unless it is there already, and then for each export the group
 * <backend>.<name> with the slot "kernel". If the export has deps, that group also gets a group
 * "deps", with a bound slot for each. If `deps` is NULL there is no such group; if it is an empty
 * list, the group may be empty or left out. The exports are valid, and new to this backend.
 *
 * Fails as registry_add_group does on `backend`, and as any function does if `exports` is NULL. */
bool backend_add(Registry *registry, const char *backend, const Export exports[]);

/* A new registry with two groups. "forge" has a bound slot for each of HOST_BINDINGS. The backend
 * "fast" has FAST_EXPORTS, and also exports fast_matmul as "matmul", with the dependency "alloc"
 * bound to fast_matmul_deps.alloc. Making it changes no kernel slot. */
Registry *standard_registry(void);
