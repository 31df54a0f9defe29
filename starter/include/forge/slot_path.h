/* Splitting the path of a registry slot into its steps. Given.
 *
 * A path is one or more names with dots between them, and then at most one key:
 *
 *   forge.matmul                 the steps forge, matmul
 *   fast.matmul.deps['alloc']    the steps fast, matmul, deps, alloc
 *
 * A name is made of ASCII letters, digits and underscores. A key stands in single or double quotes,
 * and may also hold dots, spaces and any other printable ASCII but quotes. A key is just another
 * way to write the last step: a['b'] and a.b lead to the same place. */
#pragma once

#include <stdbool.h>

enum {
  PATH_MAX_STEPS = 8,
  PATH_MAX_STEP_LENGTH = 63,
  PATH_TEXT_SIZE = 1024, /* room for any path that path_split takes, and more */
};

/* A plain value with nothing to free. */
typedef struct {
  int count; /* 1 or more */
  char steps[PATH_MAX_STEPS][PATH_MAX_STEP_LENGTH + 1];
} SlotPath;

/* Fails with ERROR_VALUE if `text` is malformed or passes a limit above; the message has `text`. */
bool path_split(const char *text, SlotPath *path);

typedef struct {
  char text[PATH_TEXT_SIZE];
} PathText;

/* Formats like printf, into a plain value. Text that does not fit is cut short, and is then still
 * too long for path_split.
 *
 *   PathText kernel = path_format("%s.%s.kernel", backend, op); */
PathText path_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
