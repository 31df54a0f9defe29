/* Functions to put in slots, and checks on registries. They use week 11's exercise "slots". */
#pragma once

#include "check.h"
#include "forge/registry.h"

/* They do nothing that matters, but their addresses differ, and a failed check names them. */
void red(void);
void green(void);
void blue(void);
void black(void);

/* A new registry with these groups, parents first: REGISTRY("fast", "fast.matmul"). */
#define REGISTRY(...) make_registry(CHECK_SITE("REGISTRY"), (const char *[]){__VA_ARGS__, NULL})

/* Two pointers to functions of any type are equal. */
#define CHECK_FUNCTION(got, expected)                                                              \
  check_function(CHECK_SITE(#got), (Function)(got), (Function)(expected), #expected)

/* There is such a slot, and it holds this function, or NULL. */
#define CHECK_SLOT(registry, path, expected)                                                       \
  check_slot(CHECK_SITE(path), (registry), (path), (Function)(expected), #expected)

#define CHECK_ABSENT(registry, path) check_kind(CHECK_SITE(path), (registry), (path), PATH_ABSENT)
#define CHECK_GROUP(registry, path) check_kind(CHECK_SITE(path), (registry), (path), PATH_GROUP)

/* The names in a group, in order, such as "kernel, deps". This one uses the exercise "groups". */
#define CHECK_MEMBERS(registry, path, expected)                                                    \
  check_members(CHECK_SITE(path), (registry), (path), (expected))

/* ---- What the macros call ---- */

Registry *make_registry(CheckSite site, const char *const groups[]);
void check_function(CheckSite site, Function got, Function expected, const char *expected_text);
void check_slot(CheckSite site, const Registry *registry, const char *path, Function expected,
                const char *expected_text);
void check_kind(CheckSite site, const Registry *registry, const char *path, PathKind expected);
void check_members(CheckSite site, const Registry *registry, const char *path,
                   const char *expected);
