/* Files that are compiled into the program by tools/embed, so that it runs from anywhere. */
#pragma once

#include "base/error.h"

typedef struct {
  const char *path; /* relative to grader/ */
  const char *text;
} EmbeddedFile;

/* Ends with a NULL path. */
extern const EmbeddedFile embedded_files[];

const char *embedded_text(const char *path);

/* Writes the files whose paths start with `prefix` below `folder`, under those paths. */
bool embedded_unpack(const char *prefix, const char *folder, GError **error);
