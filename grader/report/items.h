/* What there is to tell a student about a week, grouped by cause and in the order to read it. The
 * reports for people differ only in how they lay these out. */
#pragma once

#include "result/result.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
  Severity severity;
  const char *label; /* such as FAILED or LEAK */
  char *title;
  char *path; /* NULL if it has no place */
  int line;
  char *code; /* that line, if it is the student's */
  GString *body;
} Item;

/* Files that were set aside: these come before the score. */
GPtrArray *items_of_files(const WeekResult *week);

/* Tests, memory, coverage and warnings. */
GPtrArray *items_of_week(const Result *result, const WeekResult *week, bool everything);

/* Everything that may be said of a test that did not pass. */
void describe_test(const WeekResult *week, const TestResult *test, GString *out);

/* "file.c:12: message", or the message alone. */
void describe_memory_error(const MemoryError *error, GString *out);
