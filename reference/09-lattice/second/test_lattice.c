/* Your own tests for week 9. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "forge/lattice_dataset.h"
#include "forge/table_source.h"
#include "sources.h"

Test(my_lattice, one_window_can_cover_the_whole_series) {
  SCOPE;
  Windows *windows = windows_slide(5, (WindowOptions){.length = 4, .horizon = 1, .stride = 1});
  CHECK_OK(windows);
  CHECK_INT(windows->count, 1);
}

static Lattice *two_stations(void) {
  return lattice_new(NAMES("station"), SHAPE(2), NULL);
}

Test(my_lattice, any_mask_value_but_zero_is_a_cell) {
  SCOPE;
  Tensor *mask = scattered(I64(SHAPE(2, 2), 1, 0, -3, 7));
  Lattice *lattice = lattice_new(NAMES("y", "x"), SHAPE(2, 2), mask);
  CHECK_INT(lattice_cell_count(lattice), 3);
  CHECK_INT(lattice_cell_count(two_stations()), 2);
  CHECK_INT(lattice_axis(lattice, "x"), 1);
  CHECK_FAILS(lattice_axis(lattice, "depth") != -1, ERROR_KEY, "depth");
}

Test(my_lattice, bad_lattices_are_refused) {
  SCOPE;
  CHECK_FAILS(lattice_new(NAMES("a", "b", "c", "d"), SHAPE(1, 1, 1, 1), NULL), ERROR_VALUE);
  CHECK_FAILS(lattice_new(NAMES("x"), SHAPE(-1), NULL), ERROR_VALUE);
  CHECK_FAILS(lattice_new(NAMES("x"), SHAPE(0), NULL), ERROR_VALUE, "[0]");
  CHECK_FAILS(lattice_new(NAMES(""), SHAPE(1), NULL), ERROR_VALUE);
  CHECK_FAILS(lattice_new(NAMES("twin", "twin"), SHAPE(1, 1), NULL), ERROR_VALUE, "twin");
  CHECK_FAILS(lattice_new(NAMES("x"), SHAPE(2), I64(SHAPE(1), 1)), ERROR_VALUE, "[1]", "[2]");
  CHECK_FAILS(lattice_new(NAMES("x"), SHAPE(1), F32(SHAPE(1), 1)), ERROR_TYPE);
}

Test(my_lattice, a_tensor_source_reads_views_within_its_length) {
  SCOPE;
  Tensor *series = make_range(DTYPE_F32, SHAPE(3, 2, 1));
  Source *source = tensor_source_new(two_stations(), series);
  CHECK_VALUES(source_read(source, 1, 3), 2, 3, 4, 5);
  CHECK_VIEW_OF(source_read(source, 1, 3), series);
  CHECK_FAILS(source_read(source, -1, 2), ERROR_INDEX, "-1", "2", "3");
  CHECK_FAILS(source_read(source, 1, 1), ERROR_INDEX);
  CHECK_FAILS(source_read(source, 0, 4), ERROR_INDEX);
  CHECK_FAILS(tensor_source_new(two_stations(), F32(SHAPE(1), 0)), ERROR_VALUE, "[1]", "[2]");
}

Test(my_lattice, a_reply_of_the_wrong_shape_is_caught) {
  SCOPE;
  SpySource *spy = spy_source(two_stations(), 5, 1);
  spy->reply = make_range(DTYPE_F32, SHAPE(3, 2, 1));
  CHECK_FAILS(source_read(&spy->source, 0, 2), ERROR_VALUE, "[3, 2, 1]");
  spy->reply = make_range(DTYPE_F32, SHAPE(2, 4, 1));
  CHECK_FAILS(source_read(&spy->source, 0, 2), ERROR_VALUE, "[2, 4, 1]");
}

Test(my_lattice, bad_windows_are_refused) {
  SCOPE;
  CHECK_FAILS(windows_new(NULL, -1), ERROR_VALUE);
  CHECK_FAILS(windows_new(WINDOW_LIST({0, 2, 1, 3})), ERROR_VALUE);
  CHECK_FAILS(windows_slide(9, (WindowOptions){.length = 1}), ERROR_VALUE);
  WindowOptions overflowing = {.length = 2, .horizon = INT64_MAX, .stride = 1};
  CHECK_FAILS(windows_slide(9, overflowing), ERROR_VALUE, "9223372036854775807");
}

Test(my_lattice, a_split_drops_the_windows_across_the_cut) {
  SCOPE;
  Windows *windows = windows_slide(8, (WindowOptions){.length = 3, .horizon = 1, .stride = 2});
  Windows *before = NULL;
  Windows *after = NULL;
  CHECK_OK(windows_split(windows, 4, &before, &after));
  CHECK_WINDOWS(before, {0, 3, 3, 4});
  CHECK_WINDOWS(after, {4, 7, 7, 8});
}

Test(my_lattice, an_item_needs_both_of_its_reads) {
  SCOPE;
  SpySource *spy = spy_source(two_stations(), 5, 1);
  Dataset *dataset = lattice_dataset_new(&spy->source, windows_new(WINDOW_LIST({0, 2, 3, 5})));
  CHECK_SAME(lattice_dataset_lattice(dataset), spy->lattice);
  CHECK_SAMPLE(dataset_item(dataset, 0),
               TENSORS({"x", spy_steps(spy, 0, 2)}, {"y", spy_steps(spy, 3, 5)},
                       {"window", I64(SHAPE(4), 0, 2, 3, 5)}));
  spy->failing = 0;
  CHECK_FAILS(dataset_item(dataset, 0), ERROR_IO, "unreadable");
  spy->failing = 4;
  CHECK_FAILS(dataset_item(dataset, 0), ERROR_IO, "unreadable");
}

Test(my_lattice, a_dataset_needs_windows_that_fit) {
  SCOPE;
  Source *source = &spy_source(two_stations(), 5, 1)->source;
  CHECK_FAILS(lattice_dataset_new(source, windows_new(NULL, 0)), ERROR_VALUE);
  CHECK_FAILS(lattice_dataset_new(source, windows_new(WINDOW_LIST({0, 2, 2, 6}))), ERROR_VALUE,
              "5");
  CHECK_FAILS(lattice_dataset_lattice(&spy_dataset(1)->dataset), ERROR_TYPE);
}

Test(my_lattice, a_pivot_counts_gaps_only_in_cells_that_exist) {
  SCOPE;
  Table table = {.row_count = 4,
                 .axis_count = 2,
                 .feature_count = 1,
                 .axis_names = NAMES("y", "x"),
                 .times = (double[]){0.5, 0.25, 0.25, 0.5},
                 .coordinates = (double[]){0, 5, 0, 5, 1, 7, 0, 7},
                 .readings = (double[]){1, 2, 3, NAN}};
  TableInfo info = {0};
  Source *source = table_source_new(&table, &info);
  CHECK_VALUES(source_read(source, 0, 2), 2, 0, 0, 3, 1, 0, 0, 0);
  CHECK_VALUES(source_lattice(source)->mask, 1, 1, 0, 1);
  CHECK_VALUES(info.times, 0.25, 0.5);
  CHECK_INT(info.absent_count, 3);
  table.axis_names = NAMES("twin", "twin");
  CHECK_FAILS(table_source_new(&table, NULL), ERROR_VALUE, "twin");
}

Test(my_lattice, bad_tables_are_refused) {
  SCOPE;
  Table table = {.row_count = 2,
                 .feature_count = 1,
                 .times = (double[]){3, 3},
                 .readings = (double[]){1, 2},
                 .lines = (int64_t[]){12, 40}};
  CHECK_FAILS(table_source_new(&table, NULL), ERROR_VALUE, "line 12", "line 40");
  table.axis_count = LATTICE_MAX_AXES + 1;
  CHECK_FAILS(table_source_new(&table, NULL), ERROR_VALUE);
  CHECK_FAILS(table_source_new(&(Table){0}, NULL), ERROR_VALUE);
}

Test(my_lattice, null_passes_the_error_on) {
  SCOPE;
  CHECK_PASSES_ERROR_ON(lattice_axis(NULL, "x") != -1);
  CHECK_PASSES_ERROR_ON(lattice_cell_count(NULL) != -1);
  CHECK_PASSES_ERROR_ON(lattice_check_series(NULL, SHAPE(1, 1)));
  CHECK_PASSES_ERROR_ON(source_read(NULL, 0, 1));
  CHECK_PASSES_ERROR_ON(tensor_source_new(two_stations(), NULL));
  CHECK_PASSES_ERROR_ON(windows_split(NULL, 0, &(Windows *){NULL}, &(Windows *){NULL}));
  CHECK_PASSES_ERROR_ON(lattice_dataset_new(NULL, windows_new(NULL, 0)));
  CHECK_PASSES_ERROR_ON(lattice_dataset_lattice(NULL));
}
