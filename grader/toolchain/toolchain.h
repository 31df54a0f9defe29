/* The tools that one run of the grader uses, and how it calls the compiler. */
#pragma once

#include "course/course.h"
#include "sandbox/sandbox.h"

/* What debug information calls the folder that a file was compiled in. */
#define DEBUG_ROOT "/course"

typedef struct {
  const Course *course;
  Sandbox *sandbox;
  char *cache; /* the folder of compiled course files */
  char *compiler_version;
  bool is_clang;

  /* Set by toolchain_find_analysers(). */
  char *valgrind_version, *lcov_version, *criterion_version;
  char *gcov; /* the command that reads this compiler's counts */
} Toolchain;

Toolchain *toolchain_open(const Course *course, SandboxKind sandbox, bool use_cache,
                          GError **error);
void toolchain_free(Toolchain *toolchain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)

/* A place in the cache for whatever this grader and compiler work out from `key`. */
char *toolchain_cache_path(const Toolchain *toolchain, const char *key);

/* The compiler with the flags that every C file gets. */
GPtrArray *toolchain_compile_words(const Toolchain *toolchain);

/* Finds the tools that a full grade needs. A missing one is a fault that names it. */
bool toolchain_find_analysers(Toolchain *toolchain, GError **error);
