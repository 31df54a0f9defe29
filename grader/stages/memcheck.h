/* Runs tests under Valgrind, each in a process of its own. With the forking runner one Valgrind
 * serves many tests; with Criterion's it starts again for each. */
#pragma once

#include "result/result.h"
#include "toolchain/parts.h"

typedef struct {
  const char *program;
  Runner runner;
  const GPtrArray *tests; /* TestResults */
  bool with_origins;      /* slower, and says where an uninitialised value came from */
} Memcheck;

/* Replaces the memory errors of passing tests, and the cause of failing ones. The forking runner
 * first runs a known leak and overflow: if Valgrind misses those, `*trusted` becomes false. */
bool stage_memcheck(const Parts *parts, const WeekResult *week, Memcheck memcheck, bool *trusted,
                    GError **error);
