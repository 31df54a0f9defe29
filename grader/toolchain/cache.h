/* Compiles the course's own files once. An object is stored under a hash of the compiler, the
 * flags, the source and every header that it included, so nothing stale can be found. */
#pragma once

#include "toolchain/toolchain.h"

typedef struct {
  char *source; /* relative to the course or, if `generated`, to the sandbox's scratch folder */
  bool generated;
  bool given;    /* gets course.ini's given_flags */
  char *object;  /* set by cache_compile() */
  char *listing; /* its symbols; set by cache_compile() */
} Unit;

void unit_free(Unit *unit);

bool cache_compile(const Toolchain *toolchain, const GPtrArray *units, GError **error);
