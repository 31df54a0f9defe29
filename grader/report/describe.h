/* Puts a test or a memory error into words. */
#pragma once

#include "result/result.h"

/* Everything that may be said of a test that did not pass. */
void describe_test(const WeekResult *week, const TestResult *test, GString *out);

/* "file.c:12: message", or the message alone. */
void describe_memory_error(const MemoryError *error, GString *out);
