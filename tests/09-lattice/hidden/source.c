/* Exercise "source": the corners of forge/source.h. */
#include "sources.h"

static Lattice *grid(void) {
  return lattice_new(NAMES("y", "x"), SHAPE(3, 2), NULL);
}

Test(source, reads_every_range_once, .description = "Are start and stop handed on as they came?") {
  SCOPE;
  SpySource *spy = spy_source(grid(), 4, 2);
  int64_t reads = 0;
  for (int64_t start = 0; start < 4; start++) {
    for (int64_t stop = start + 1; stop <= 4; stop++) {
      CHECK_TENSOR(source_read(&spy->source, start, stop), spy_steps(spy, start, stop));
      CHECK_INT(spy->reads, ++reads);
    }
  }
}

Test(source, refuses_ranges_at_the_edges,
     .description = "Is an empty range allowed? Does a negative start count from the end?") {
  SCOPE;
  Source *source = &spy_source(grid(), 58, 1)->source;
  CHECK_OK(source_read(source, 57, 58));
  CHECK_FAILS(source_read(source, 36, 59), ERROR_INDEX, "36", "59", "58");
  CHECK_FAILS(source_read(source, -1, 27), ERROR_INDEX, "-1", "27", "58");
  CHECK_FAILS(source_read(source, 44, 44), ERROR_INDEX, "44", "58");
  CHECK_FAILS(source_read(source, 44, 33), ERROR_INDEX, "44", "33", "58");
  CHECK_FAILS(source_read(source, INT64_MIN, INT64_MAX), ERROR_INDEX);
}

Test(source, may_be_very_long, .description = "Does every timestep's number fit an int?") {
  SCOPE;
  SpySource *spy = spy_source(grid(), 6000000000, 1);
  spy->reply = make_range(DTYPE_F64, SHAPE(2, 3, 2, 1));
  CHECK_INT(source_length(&spy->source), 6000000000);
  CHECK_TENSOR(source_read(&spy->source, 5000000000, 5000000002), spy->reply);
  CHECK_INT(spy->last_start, 5000000000);
}

Test(source, refuses_each_wrong_shape,
     .description = "Do you check both the number of timesteps and the lattice?") {
  SCOPE;
  SpySource *spy = spy_source(grid(), 20, 1);
  CHECK_OK(source_read(&spy->source, 5, 9));
  const Shape wrong[] = {SHAPE(3, 3, 2, 1), SHAPE(5, 3, 2, 1), SHAPE(9, 3, 2, 1),
                         SHAPE(4, 2, 3, 1), SHAPE(4, 3, 2),    SHAPE()};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    ShapeText text = shape_text(wrong[i]);
    spy->reply = make_range(DTYPE_F32, wrong[i]);
    CHECK_FAILS(source_read(&spy->source, 5, 9), ERROR_VALUE, text.text);
    CHECK_REFS(spy->reply, 1);
  }
}

Test(source, hands_on_only_the_result,
     .description = "When are the temporaries of a type's read function freed?") {
  SCOPE;
  SpySource *spy = spy_source(grid(), 20, 1);
  spy->scratch = F32(SHAPE(), 0);
  Tensor *steps = source_read(&spy->source, 2, 4);
  CHECK_TENSOR(steps, spy_steps(spy, 2, 4));
  CHECK_REFS(steps, 1);
  CHECK_REFS(spy->scratch, 1);
}

Test(source, keeps_the_error_of_a_read, .description = "Whose message says best what went wrong?") {
  SCOPE;
  SpySource *spy = spy_source(grid(), 20, 1);
  spy->scratch = F32(SHAPE(), 0);
  spy->failing = 6;
  CHECK_FAILS(source_read(&spy->source, 4, 7), ERROR_IO, "unreadable");
  CHECK_REFS(spy->scratch, 1);
  CHECK_TENSOR(source_read(&spy->source, 4, 6), spy_steps(spy, 4, 6));
}

Test(source, takes_any_dtype_and_strides, .description = "Does a view need a contiguous base?") {
  SCOPE;
  const DType dtypes[] = {DTYPE_F32, DTYPE_F64, DTYPE_I64};
  for (int i = 0; i < 3; i++) {
    Tensor *plain = make_random(dtypes[i], SHAPE(7, 3, 2, 2), 90 + i);
    Tensor *series = scattered(plain);
    Tensor *steps = source_read(tensor_source_new(grid(), series), 4, 7);
    CHECK_TENSOR_EXACT(steps, make_view(plain, SHAPE(3, 3, 2, 2), plain->strides, 48));
    CHECK_VIEW_OF(steps, series);
  }
}

Test(source, retains_lattice_and_series,
     .description = "What must outlive the scope that made the source, and for how long?") {
  SCOPE;
  Lattice *lattice = grid();
  Tensor *series = make_range(DTYPE_F64, SHAPE(2, 3, 2, 1));
  Tensor *steps = NULL;
  {
    SCOPE;
    Source *source = NULL;
    {
      SCOPE;
      source = scope_export(tensor_source_new(lattice, series));
    }
    CHECK_SAME(source_lattice(source), lattice);
    CHECK_REFS(lattice, 2);
    CHECK_REFS(series, 2);
    steps = scope_export(source_read(source, 1, 2));
  }
  CHECK_REFS(lattice, 1);
  CHECK_REFS(series, 1);
  CHECK_VALUES(steps, 6, 7, 8, 9, 10, 11);
}

Test(source, may_have_no_timesteps_or_no_axes,
     .description = "What is the smallest series that fits a lattice?") {
  SCOPE;
  Lattice *point = lattice_new(NULL, SHAPE(), NULL);
  Source *source = tensor_source_new(point, make_range(DTYPE_F32, SHAPE(3, 2)));
  CHECK_TENSOR(source_read(source, 2, 3), F32(SHAPE(1, 2), 4, 5));
  Source *empty = tensor_source_new(point, make_range(DTYPE_F32, SHAPE(0, 2)));
  CHECK_INT(source_length(empty), 0);
  CHECK_FAILS(source_read(empty, 0, 1), ERROR_INDEX);
}

Test(source, refuses_a_series_of_another_lattice,
     .description = "Does a failed call leave anything retained?") {
  SCOPE;
  Lattice *lattice = grid();
  Tensor *series = make_range(DTYPE_F32, SHAPE(4, 2, 3, 1));
  {
    SCOPE;
    CHECK_OK(tensor_source_new(lattice, make_range(DTYPE_F32, SHAPE(4, 3, 2, 1))));
    CHECK_FAILS(tensor_source_new(lattice, series), ERROR_VALUE, "[4, 2, 3, 1]", "[3, 2]");
  }
  CHECK_REFS(lattice, 1);
  CHECK_REFS(series, 1);
}

Test(source, passes_an_error_on, .description = "What does a NULL argument mean?") {
  SCOPE;
  Tensor *series = make_range(DTYPE_F32, SHAPE(6, 3, 2, 1));
  CHECK_INT(source_length(tensor_source_new(grid(), series)), 6);
  CHECK_PASSES_ERROR_ON(tensor_source_new(NULL, series));
  CHECK_PASSES_ERROR_ON(tensor_source_new(grid(), NULL));
  CHECK_PASSES_ERROR_ON(source_lattice(NULL));
  CHECK_PASSES_ERROR_ON(source_length(NULL) != -1);
  CHECK_PASSES_ERROR_ON(source_read(NULL, 0, 1));
}
