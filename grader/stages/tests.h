/* Runs tests under the real Criterion runner, for their verdicts. */
#pragma once

#include "result/result.h"
#include "toolchain/parts.h"

/* Runs the week's tests in `program`, each suite on its own. */
bool stage_tests(const Parts *parts, const char *program, WeekResult *week, GError **error);

/* Runs whatever tests a student wrote in `program`, and adds them to `found`. */
bool stage_own_tests(const Parts *parts, const char *program, const WeekResult *week,
                     GPtrArray *found, GError **error);
