/* Exercise "lattice": named axes, a shape and a mask. */
#include "sources.h"

Test(lattice, keeps_names_and_shape, .description = "Which members does a Lattice have?") {
  SCOPE;
  char name[] = "row";
  Lattice *lattice = lattice_new(NAMES(name, "column"), SHAPE(2, 3), NULL);
  name[0] = 'b';
  CHECK_OK(lattice);
  CHECK_STRING(shape_text(lattice->shape).text, "[2, 3]");
  CHECK_STRING(lattice->names[0], "row");
  CHECK_STRING(lattice->names[1], "column");
  CHECK_NULL(lattice->mask);
  CHECK_INT(lattice_cell_count(lattice), 6);
}

Test(lattice, counts_the_cells_of_a_mask, .description = "Which cells exist?") {
  SCOPE;
  Tensor *mask = I64(SHAPE(2, 3), 1, 0, 1, 1, 1, 0);
  Lattice *lattice = lattice_new(NAMES("y", "x"), SHAPE(2, 3), mask);
  CHECK_INT(lattice_cell_count(lattice), 4);
  CHECK_TENSOR(lattice->mask, mask);
  CHECK_OWN_STORAGE(lattice->mask, mask);
  CHECK_FAILS(lattice_new(NAMES("y", "x"), SHAPE(3, 2), mask), ERROR_VALUE, "[2, 3]", "[3, 2]");
}

Test(lattice, finds_an_axis_by_name, .description = "How are two strings compared?") {
  SCOPE;
  Lattice *lattice = lattice_new(NAMES("y", "x"), SHAPE(2, 3), NULL);
  CHECK_INT(lattice_axis(lattice, "y"), 0);
  CHECK_INT(lattice_axis(lattice, "x"), 1);
  CHECK_FAILS(lattice_axis(lattice, "depth") != -1, ERROR_KEY, "depth");
}

Test(lattice, knows_the_shape_of_a_series,
     .description = "Which axes of a series belong to the lattice?") {
  SCOPE;
  Lattice *lattice = lattice_new(NAMES("y", "x"), SHAPE(2, 3), NULL);
  CHECK_OK(lattice_check_series(lattice, SHAPE(10, 2, 3, 4)));
  CHECK_FAILS(lattice_check_series(lattice, SHAPE(10, 3, 2, 4)), ERROR_VALUE, "[10, 3, 2, 4]",
              "[2, 3]");
}
