/* Week 9, source.c: where a series on a lattice comes from. Exercise "source".
 *
 * A source is an interface of three functions. As with a Dataset, anyone can supply them, for a
 * struct that begins with a Source. Whoever reads it cannot tell memory from files or a formula. */
#pragma once

#include "forge/lattice.h"

typedef struct Source Source;

typedef struct {
  Lattice *(*lattice)(const Source *self); /* borrowed from the source, and always the same */
  int64_t (*length)(const Source *self);   /* the number of timesteps: 0 or more, always the same */
  Tensor *(*read)(Source *self, int64_t start, int64_t stop); /* or NULL, with an error set */
} SourceType;

struct Source {
  Object object;
  const SourceType *type; /* not copied: it must outlive the source */
};

/* These two call the type's functions, and fail only if `source` is NULL; the second with -1. */
Lattice *source_lattice(const Source *source);
int64_t source_length(const Source *source);

/* The timesteps from `start` up to, but not including, `stop`, as a tensor
 * [stop - start, the lattice's shape..., features]. It may be a view, so callers never write to it.
 *
 * The type's `read` runs in a scope of its own: of what it creates, only the result is handed on to
 * the caller's scope. It never sees a range that is empty or reaches outside the source.
 *
 * Fails with
 *   ERROR_INDEX  unless 0 <= start < stop <= length; the message has all three numbers
 *   ERROR_VALUE  if `read` returns a tensor of another shape; the message has that shape
 *   the error of `read`, if it returns NULL */
Tensor *source_read(Source *source, int64_t start, int64_t stop);

/* A source that retains `lattice` and `series`, and reads VIEWS of the series. That may have any
 * dtype and strides; its first axis is time.
 *
 * Fails as lattice_check_series does. */
Source *tensor_source_new(Lattice *lattice, Tensor *series);
