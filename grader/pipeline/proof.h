/* Tries a week's tests on the course's own code before any student is judged by them. The
 * reference must pass every test that is not void, without a memory error, and the stubs must pass
 * none. A proof that holds is kept in the cache. */
#pragma once

#include "pipeline/pipeline.h"
#include "toolchain/compiled_week.h"

/* Proves both, and returns how the reference fared. */
WeekResult *prove_week(const Toolchain *toolchain, const CompiledWeek *compiled,
                       const Request *request, GError **error);

/* Proves only the stubs of `weeks`, before they are handed out. It runs no student's code, so it
 * needs no sandbox. Suites that are not ready to run, as while a week is written, get a warning. */
bool prove_stubs(const Course *course, const GPtrArray *weeks, GError **error);
