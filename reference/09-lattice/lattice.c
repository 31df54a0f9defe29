/* Named axes, a shape and a mask. The contracts are in forge/lattice.h. */
#include "forge/lattice.h"

#include <string.h>

// @solution
static bool check_shape(Shape shape) {
  int64_t cells = shape_numel(shape);
  if (cells < 0) {
    return false;
  }
  if (cells == 0 || shape.rank > LATTICE_MAX_AXES) {
    error_set(ERROR_VALUE, "a lattice has at most %d axes and none is empty, unlike %s",
              LATTICE_MAX_AXES, shape_text(shape).text);
    return false;
  }
  return true;
}

// @solution
static bool check_names(const char *const names[], int count) {
  for (int axis = 0; axis < count; axis++) {
    bool is_bad = names[axis][0] == '\0';
    for (int earlier = 0; earlier < axis; earlier++) {
      is_bad |= strcmp(names[earlier], names[axis]) == 0;
    }
    if (is_bad) {
      error_set(ERROR_VALUE, "the axis name \"%s\" is empty or comes twice", names[axis]);
      return false;
    }
  }
  return true;
}

// @solution
static bool check_mask(const Tensor *mask, Shape shape) {
  if (!shape_equal(mask->shape, shape)) {
    error_set(ERROR_VALUE, "the mask %s does not fit the lattice %s", shape_text(mask->shape).text,
              shape_text(shape).text);
    return false;
  }
  if (mask->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "a mask must be i64, got %s", dtype_name(mask->dtype));
    return false;
  }
  return true;
}

// @solution
static void lattice_destroy(void *object) {
  Lattice *lattice = object;
  for (int axis = 0; axis < lattice->shape.rank; axis++) {
    free(lattice->names[axis]);
  }
  object_release(lattice->mask);
}

// @exercise
Lattice *lattice_new(const char *const names[], Shape shape, const Tensor *mask) {
  if (!check_shape(shape) || !check_names(names, shape.rank) ||
      (mask != NULL && !check_mask(mask, shape))) {
    return NULL;
  }
  Lattice *lattice = object_new(sizeof *lattice, lattice_destroy);
  lattice->shape = shape;
  for (int axis = 0; axis < shape.rank; axis++) {
    lattice->names[axis] = checked_strdup(names[axis]);
  }
  lattice->mask = mask == NULL ? NULL : object_retain(raw_clone(mask));
  return lattice;
}

// @exercise
int lattice_axis(const Lattice *lattice, const char *name) {
  if (lattice == NULL) {
    return -1;
  }
  for (int axis = 0; axis < lattice->shape.rank; axis++) {
    if (strcmp(lattice->names[axis], name) == 0) {
      return axis;
    }
  }
  error_set(ERROR_KEY, "the lattice has no axis \"%s\"", name);
  return -1;
}

// @exercise
int64_t lattice_cell_count(const Lattice *lattice) {
  if (lattice == NULL) {
    return -1;
  }
  int64_t cells = shape_numel(lattice->shape);
  if (lattice->mask == NULL) {
    return cells;
  }
  const int64_t *mask = tensor_data(lattice->mask);
  int64_t count = 0;
  for (int64_t cell = 0; cell < cells; cell++) {
    count += mask[cell] != 0;
  }
  return count;
}

// @exercise
bool lattice_check_series(const Lattice *lattice, Shape shape) {
  if (lattice == NULL) {
    return false;
  }
  bool fits = shape.rank == lattice->shape.rank + 2;
  for (int axis = 0; fits && axis < lattice->shape.rank; axis++) {
    fits = shape.dims[axis + 1] == lattice->shape.dims[axis];
  }
  if (!fits) {
    error_set(ERROR_VALUE, "the series %s does not have the lattice %s between time and features",
              shape_text(shape).text, shape_text(lattice->shape).text);
  }
  return fits;
}
