/* Exercise "table": from rows to a series. */
#include <math.h>

#include "forge/table_source.h"
#include "sources.h"

Test(table, sorts_times_and_coordinates,
     .description = "Which position does each time and each coordinate get?") {
  SCOPE;
  Table table = {.row_count = 4,
                 .axis_count = 1,
                 .feature_count = 2,
                 .axis_names = NAMES("station"),
                 .times = (double[]){10, 9, 9, 10},
                 .coordinates = (double[]){70, 70, 30, 30},
                 .readings = (double[]){7, 8, 3, 4, 1, 2, 5, 6}};
  TableInfo info = {0};
  Source *source = table_source_new(&table, &info);
  CHECK_INT(source_length(source), 2);
  CHECK_TENSOR(source_read(source, 0, 2), F32(SHAPE(2, 2, 2), 1, 2, 3, 4, 5, 6, 7, 8));
  CHECK_TENSOR(info.times, F64(SHAPE(2), 9, 10));
  CHECK_TENSOR(info.axes[0], F64(SHAPE(2), 30, 70));
  CHECK_STRING(source_lattice(source)->names[0], "station");
}

Test(table, masks_cells_that_no_row_names,
     .description = "Do all combinations of the coordinates have to occur?") {
  SCOPE;
  Table table = {.row_count = 3,
                 .axis_count = 2,
                 .feature_count = 1,
                 .axis_names = NAMES("y", "x"),
                 .times = (double[]){0, 0, 0},
                 .coordinates = (double[]){0, 0, 0, 1, 1, 1},
                 .readings = (double[]){5, 6, 7}};
  Source *source = table_source_new(&table, NULL);
  CHECK_TENSOR(source_read(source, 0, 1), F32(SHAPE(1, 2, 2, 1), 5, 6, 0, 7));
  CHECK_TENSOR(source_lattice(source)->mask, I64(SHAPE(2, 2), 1, 1, 0, 1));
}

Test(table, reports_absent_readings, .description = "In which two ways can a reading be absent?") {
  SCOPE;
  Table table = {.row_count = 3,
                 .axis_count = 1,
                 .feature_count = 1,
                 .axis_names = NAMES("station"),
                 .times = (double[]){1, 1, 2},
                 .coordinates = (double[]){0, 1, 0},
                 .readings = (double[]){NAN, 4, 6}};
  TableInfo info = {0};
  CHECK_VALUES(source_read(table_source_new(&table, &info), 0, 2), 0, 4, 6, 0);
  CHECK_TENSOR(info.present, I64(SHAPE(2, 2, 1), 0, 1, 1, 0));
  CHECK_INT(info.absent_count, 2);
}

Test(table, refuses_a_repeated_time_and_cell,
     .description = "What must you remember in order to name the earlier line?") {
  SCOPE;
  Table table = {.row_count = 2,
                 .axis_count = 1,
                 .feature_count = 1,
                 .axis_names = NAMES("station"),
                 .times = (double[]){5, 5, 5},
                 .coordinates = (double[]){0, 1, 0},
                 .readings = (double[]){7, 8, 9}};
  CHECK_OK(table_source_new(&table, NULL));
  table.row_count = 3;
  CHECK_FAILS(table_source_new(&table, NULL), ERROR_VALUE, "line 1", "line 3");
}
