/* Week 9, lattice.c: the fixed grid on which readings are taken. Exercise "lattice".
 *
 * A lattice of weather stations has one axis, and a map has two. One without axes has a single
 * cell. Anyone may read the members, but they never change. */
#pragma once

#include "forge/ops.h"

/* A batch adds three axes to a lattice's: samples, time and features. */
enum { LATTICE_MAX_AXES = MAX_RANK - 3 };

typedef struct {
  Object object;
  Shape shape;
  char *names[LATTICE_MAX_AXES]; /* shape.rank strings of its own */
  Tensor *mask;                  /* retained, or NULL if every cell exists */
} Lattice;

/* A new lattice, with a name for each axis; without axes, `names` may be NULL.
 *
 * `mask` is an i64 tensor of `shape`, with any strides, that is 0 where a cell does not exist, such
 * as land on a map of the sea. The lattice keeps a contiguous COPY. Here NULL is not an error: it
 * means that every cell exists.
 *
 * Fails with
 *   ERROR_VALUE  if there are more than LATTICE_MAX_AXES axes, or shape_numel refuses `shape`
 *   ERROR_VALUE  if a size is 0; the message has the shape
 *   ERROR_VALUE  if a name is empty or comes twice; the message has the name
 *   ERROR_VALUE  if the mask has another shape; the message has both
 *   ERROR_TYPE   if the mask is not i64 */
Lattice *lattice_new(const char *const names[], Shape shape, const Tensor *mask);

/* The number of the axis that has exactly this name.
 *
 * Fails, returning -1, with ERROR_KEY if there is none; the message has the name. */
int lattice_axis(const Lattice *lattice, const char *name);

/* The number of cells that exist. Fails, returning -1, only if `lattice` is NULL. */
int64_t lattice_cell_count(const Lattice *lattice);

/* Whether `shape` is that of a series on this lattice: [steps, the lattice's shape..., features],
 * with any numbers of steps and features.
 *
 * Fails with ERROR_VALUE if it is not; the message has `shape` and the lattice's shape. */
bool lattice_check_series(const Lattice *lattice, Shape shape);
