/* Visits the files of a submission: a folder, an archive or a single file, with the archives inside
 * it. Nothing is unpacked to disk and no link is followed. docs/submissions.md has the limits. */
#pragma once

#include "base/error.h"

typedef struct {
  const char *path;    /* inside the submission, with / between its parts */
  int nesting;         /* how many archives hold it */
  GBytes *contents;    /* NULL if it was refused */
  const char *refusal; /* such as "is a link" */
} Entry;

typedef struct {
  bool (*wants)(const char *name, void *context);
  void (*visit)(const Entry *entry, void *context);
  void *context;
  GPtrArray *notes; /* gets a sentence for each thing that was passed over */
} Visitor;

bool walk_submission(const char *path, const Visitor *visitor, GError **error);

/* The same for work that came in pieces, where each of the `paths` stands for one of the
 * `names`. */
bool walk_pieces(const GPtrArray *paths, const GPtrArray *names, const Visitor *visitor,
                 GError **error);
