/* Exercise "lattice": the corners of forge/lattice.h. */
#include <string.h>

#include "sources.h"

Test(lattice, may_have_no_axes, .description = "How many cells has a lattice without axes?") {
  SCOPE;
  Lattice *point = lattice_new(NULL, SHAPE(), NULL);
  CHECK_INT(lattice_cell_count(point), 1);
  CHECK_INT(point->shape.rank, 0);
  CHECK_FAILS(lattice_axis(point, "level") != -1, ERROR_KEY, "level");
  CHECK_OK(lattice_check_series(point, SHAPE(8, 5)));
  CHECK_FAILS(lattice_check_series(point, SHAPE(8, 1, 5)), ERROR_VALUE, "[8, 1, 5]", "[]");
  CHECK_INT(lattice_cell_count(lattice_new(NULL, SHAPE(), I64(SHAPE(), 0))), 0);
  CHECK_INT(lattice_cell_count(lattice_new(NULL, SHAPE(), I64(SHAPE(), 1))), 1);
}

Test(lattice, has_a_limited_number_of_axes, .description = "How many names is there room for?") {
  SCOPE;
  const char *const names[] = {"z", "y", "x", "w"};
  Lattice *lattice = lattice_new(names, SHAPE(4, 5, 7), NULL);
  CHECK_INT(lattice_cell_count(lattice), 140);
  CHECK_STRING(shape_text(lattice->shape).text, "[4, 5, 7]");
  CHECK_STRING(lattice->names[2], "x");
  CHECK_FAILS(lattice_new(names, SHAPE(4, 5, 7, 1), NULL), ERROR_VALUE);
}

Test(lattice, refuses_bad_sizes, .description = "Which shapes have no cells, or far too many?") {
  SCOPE;
  const char *const names[] = {"y", "x"};
  CHECK_INT(lattice_cell_count(lattice_new(names, SHAPE(1, 1), NULL)), 1);
  CHECK_FAILS(lattice_new(names, SHAPE(0, 4), NULL), ERROR_VALUE, "[0, 4]");
  CHECK_FAILS(lattice_new(names, SHAPE(4, 0), NULL), ERROR_VALUE, "[4, 0]");
  CHECK_FAILS(lattice_new(names, SHAPE(-2, -3), NULL), ERROR_VALUE);
  CHECK_FAILS(lattice_new(names, SHAPE(INT64_MAX, 3), NULL), ERROR_VALUE);
  CHECK_INT(lattice_cell_count(lattice_new(names, SHAPE(100000, 50000), NULL)), 5000000000);
}

Test(lattice, refuses_bad_names,
     .description = "Is each name compared with all the others, letter by letter?") {
  SCOPE;
  Shape shape = SHAPE(2, 2, 2);
  char twin[] = "north";
  CHECK_OK(lattice_new(NAMES("north", "North", "n"), shape, NULL));
  CHECK_FAILS(lattice_new(NAMES("north", "up", twin), shape, NULL), ERROR_VALUE, "north");
  CHECK_FAILS(lattice_new(NAMES("north", twin, "up"), shape, NULL), ERROR_VALUE, "north");
  CHECK_FAILS(lattice_new(NAMES("up", "north", twin), shape, NULL), ERROR_VALUE, "north");
  CHECK_FAILS(lattice_new(NAMES("", "y", "x"), shape, NULL), ERROR_VALUE);
  CHECK_FAILS(lattice_new(NAMES("z", "y", ""), shape, NULL), ERROR_VALUE);
}

Test(lattice, owns_names_of_any_length, .description = "How long do the caller's strings last?") {
  SCOPE;
  char name[700] = "";
  memset(name, 'q', sizeof name - 1);
  Lattice *lattice = lattice_new(NAMES("a", name), SHAPE(3, 1), NULL);
  name[sizeof name - 2] = 'r';
  CHECK_FAILS(lattice_axis(lattice, name) != -1, ERROR_KEY);
  name[sizeof name - 2] = 'q';
  CHECK_INT(lattice_axis(lattice, name), 1);
  CHECK_STRING(lattice->names[1], name);
}

Test(lattice, matches_whole_names_only, .description = "Is the start of a name that name?") {
  SCOPE;
  Lattice *lattice = lattice_new(NAMES("latitude", "lat", "height"), SHAPE(2, 3, 4), NULL);
  CHECK_INT(lattice_axis(lattice, "latitude"), 0);
  CHECK_INT(lattice_axis(lattice, "lat"), 1);
  CHECK_INT(lattice_axis(lattice, "height"), 2);
  CHECK_FAILS(lattice_axis(lattice, "heights") != -1, ERROR_KEY, "heights");
  CHECK_FAILS(lattice_axis(lattice, "Height") != -1, ERROR_KEY, "Height");
  CHECK_FAILS(lattice_axis(lattice, "") != -1, ERROR_KEY);
}

Test(lattice, keeps_a_contiguous_copy_of_the_mask,
     .description = "Who keeps the copy alive, and whose strides does it have?") {
  SCOPE;
  Tensor *expected = I64(SHAPE(3, 2), 1, 0, 0, 0, 1, 1);
  Tensor *const masks[] = {scattered(expected), shifted(expected)};
  for (int i = 0; i < 2; i++) {
    Lattice *lattice = NULL;
    {
      SCOPE;
      lattice = scope_export(lattice_new(NAMES("y", "x"), SHAPE(3, 2), masks[i]));
    }
    set_value_at(masks[i], 1, 1);
    CHECK_INT(lattice_cell_count(lattice), 3);
    CHECK_TENSOR(lattice->mask, expected);
    CHECK_CONTIGUOUS(lattice->mask);
    CHECK_REFS(lattice->mask, 1);
    CHECK_REFS(masks[i], 1);
  }
}

Test(lattice, counts_every_cell_that_is_not_zero, .description = "Must a mask hold only 0 and 1?") {
  SCOPE;
  Tensor *mask = I64(SHAPE(5), 7, 0, -1, 0, 4294967296);
  CHECK_INT(lattice_cell_count(lattice_new(NAMES("buoy"), SHAPE(5), mask)), 3);
  CHECK_INT(lattice_cell_count(lattice_new(NAMES("buoy"), SHAPE(2), I64(SHAPE(2), 0, 0))), 0);
}

Test(lattice, refuses_a_bad_mask, .description = "Is the same number of elements enough?") {
  SCOPE;
  const char *const names[] = {"y", "x"};
  Shape shape = SHAPE(1, 4);
  CHECK_OK(lattice_new(names, shape, make_filled(DTYPE_I64, shape, 1)));
  CHECK_FAILS(lattice_new(names, shape, make_filled(DTYPE_I64, SHAPE(4), 1)), ERROR_VALUE, "[4]",
              "[1, 4]");
  CHECK_FAILS(lattice_new(names, shape, make_filled(DTYPE_F64, shape, 1)), ERROR_TYPE);
  CHECK_FAILS(lattice_new(names, shape, make_filled(DTYPE_F32, shape, 1)), ERROR_TYPE);
}

Test(lattice, checks_each_axis_of_a_series,
     .description = "Do you compare the rank, and every axis in the middle?") {
  SCOPE;
  Lattice *lattice = lattice_new(NAMES("z", "y", "x"), SHAPE(2, 3, 4), NULL);
  CHECK_OK(lattice_check_series(lattice, SHAPE(9, 2, 3, 4, 5)));
  CHECK_OK(lattice_check_series(lattice, SHAPE(0, 2, 3, 4, 0)));
  const Shape wrong[] = {
      SHAPE(9, 1, 3, 4, 5), SHAPE(9, 2, 4, 4, 5),    SHAPE(9, 2, 3, 3, 5), SHAPE(2, 3, 4, 9, 5),
      SHAPE(9, 2, 3, 4),    SHAPE(9, 2, 3, 4, 5, 1), SHAPE(9, 24, 5),      SHAPE()};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    ShapeText text = shape_text(wrong[i]);
    CHECK_FAILS(lattice_check_series(lattice, wrong[i]), ERROR_VALUE, text.text, "[2, 3, 4]");
  }
}

Test(lattice, passes_an_error_on, .description = "What does a NULL lattice mean?") {
  SCOPE;
  CHECK_INT(lattice_cell_count(lattice_new(NAMES("x"), SHAPE(11), NULL)), 11);
  CHECK_PASSES_ERROR_ON(lattice_cell_count(NULL) != -1);
  CHECK_PASSES_ERROR_ON(lattice_axis(NULL, "x") != -1);
  CHECK_PASSES_ERROR_ON(lattice_check_series(NULL, SHAPE(1, 11, 1)));
}
