/* Named axes, a shape and a mask. The contracts are in forge/lattice.h. */
#include "forge/lattice.h"

#include <string.h>

static bool check_shape(Shape shape) {
  int64_t cells = shape_numel(shape);
  if (cells < 0) {
    return false;
  }
  if (shape.rank > LATTICE_MAX_AXES) {
    error_set(ERROR_VALUE, "a lattice has at most %d axes, got %s", LATTICE_MAX_AXES,
              shape_text(shape).text);
    return false;
  }
  if (cells == 0) {
    error_set(ERROR_VALUE, "a lattice of shape %s has no cells", shape_text(shape).text);
    return false;
  }
  return true;
}

/* The position of `name` among the first `count` names, or -1. */
static int find_name(const char *const names[], int count, const char *name) {
  for (int i = 0; i < count; i++) {
    if (strcmp(names[i], name) == 0) {
      return i;
    }
  }
  return -1;
}

static bool check_names(const char *const names[], int count) {
  for (int axis = 0; axis < count; axis++) {
    if (names[axis][0] == '\0') {
      error_set(ERROR_VALUE, "axis %d has the empty name \"\"", axis);
      return false;
    }
    if (find_name(names, axis, names[axis]) >= 0) {
      error_set(ERROR_VALUE, "two axes are named \"%s\"", names[axis]);
      return false;
    }
  }
  return true;
}

static bool check_mask(const Tensor *mask, Shape shape) {
  if (!shape_equal(mask->shape, shape)) {
    error_set(ERROR_VALUE, "a mask of shape %s does not fit a lattice of shape %s",
              shape_text(mask->shape).text, shape_text(shape).text);
    return false;
  }
  if (mask->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "a mask must be i64, got %s", dtype_name(mask->dtype));
    return false;
  }
  return true;
}

static void lattice_destroy(void *object) {
  Lattice *lattice = object;
  for (int axis = 0; axis < lattice->shape.rank; axis++) {
    free(lattice->names[axis]);
  }
  object_release(lattice->mask);
}

Lattice *lattice_new(const char *const names[], Shape shape, const Tensor *mask) {
  if (!check_shape(shape) || !check_names(names, shape.rank) ||
      (mask != NULL && !check_mask(mask, shape))) {
    return NULL;
  }
  Lattice *lattice = object_new(sizeof *lattice, lattice_destroy);
  lattice->shape = shape;
  for (int axis = 0; axis < LATTICE_MAX_AXES; axis++) {
    lattice->names[axis] = axis < shape.rank ? checked_strdup(names[axis]) : NULL;
  }
  lattice->mask = mask == NULL ? NULL : object_retain(raw_clone(mask));
  return lattice;
}

int lattice_axis(const Lattice *lattice, const char *name) {
  if (lattice == NULL) {
    return -1;
  }
  int axis = find_name((const char *const *)lattice->names, lattice->shape.rank, name);
  if (axis < 0) {
    error_set(ERROR_KEY, "the lattice has no axis named \"%s\"", name);
  }
  return axis;
}

int64_t lattice_cell_count(const Lattice *lattice) {
  if (lattice == NULL) {
    return -1;
  }
  int64_t cells = shape_numel(lattice->shape);
  if (lattice->mask == NULL) {
    return cells;
  }
  const int64_t *mask = tensor_data(lattice->mask);
  int64_t existing = 0;
  for (int64_t cell = 0; cell < cells; cell++) {
    existing += mask[cell] != 0;
  }
  return existing;
}

static bool is_series_on(Shape grid, Shape series) {
  if (series.rank != grid.rank + 2) {
    return false;
  }
  for (int axis = 0; axis < grid.rank; axis++) {
    if (series.dims[axis + 1] != grid.dims[axis]) {
      return false;
    }
  }
  return true;
}

bool lattice_check_series(const Lattice *lattice, Shape shape) {
  if (lattice == NULL) {
    return false;
  }
  if (!is_series_on(lattice->shape, shape)) {
    error_set(ERROR_VALUE, "%s is not the shape of a series on a lattice of shape %s",
              shape_text(shape).text, shape_text(lattice->shape).text);
    return false;
  }
  return true;
}
