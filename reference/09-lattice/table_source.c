/* Pivoting long-format rows into a series. The contract is in forge/table_source.h. */
#include "forge/table_source.h"

#include <inttypes.h>
#include <math.h>

// @solution
static int compare_doubles(const void *a, const void *b) {
  double left = *(const double *)a;
  double right = *(const double *)b;
  return (left > right) - (left < right);
}

// @solution
/* The distinct ones among values[0], values[stride], and so on, in ascending order. */
static Tensor *distinct_values(const double *values, int64_t count, int64_t stride) {
  Tensor *all = tensor_empty(SHAPE(count), DTYPE_F64);
  double *sorted = tensor_data(all);
  for (int64_t i = 0; i < count; i++) {
    sorted[i] = values[i * stride];
  }
  qsort(sorted, count, sizeof *sorted, compare_doubles);
  int64_t kept = 1;
  for (int64_t i = 1; i < count; i++) {
    if (sorted[i] != sorted[kept - 1]) {
      sorted[kept++] = sorted[i];
    }
  }
  return view_slice(all, 0, 0, kept, 1);
}

// @solution
static int64_t position_of(const Tensor *distinct, double value) {
  const double *sorted = tensor_data(distinct);
  const double *found =
      bsearch(&value, sorted, distinct->shape.dims[0], sizeof value, compare_doubles);
  return found - sorted;
}

// @solution
/* The series while it is being filled in. */
typedef struct {
  TableInfo info;
  Tensor *series;
  Tensor *mask;
  Tensor *row_in_slot; /* i64 [steps * cells]: the row that has filled each, or -1 */
  int64_t reading_count;
} Pivot;

// @solution
static bool start_pivot(const Table *table, Pivot *pivot) {
  pivot->info.times = distinct_values(table->times, table->row_count, 1);
  Shape grid = {.rank = table->axis_count};
  Shape shape = {.rank = grid.rank + 2, .dims = {pivot->info.times->shape.dims[0]}};
  for (int axis = 0; axis < grid.rank; axis++) {
    pivot->info.axes[axis] =
        distinct_values(table->coordinates + axis, table->row_count, grid.rank);
    grid.dims[axis] = shape.dims[axis + 1] = pivot->info.axes[axis]->shape.dims[0];
  }
  shape.dims[grid.rank + 1] = table->feature_count;
  int64_t values = shape_numel(shape);
  if (values < 0 || values > TABLE_MAX_VALUES) {
    error_set(ERROR_VALUE, "the rows span a series of shape %s, past the limit of %d values",
              shape_text(shape).text, TABLE_MAX_VALUES);
    return false;
  }
  pivot->series = tensor_zeros(shape, DTYPE_F32);
  pivot->info.present = tensor_zeros(shape, DTYPE_I64);
  pivot->mask = tensor_zeros(grid, DTYPE_I64);
  pivot->row_in_slot = tensor_full(SHAPE(values / table->feature_count), DTYPE_I64, -1);
  return true;
}

// @solution
/* The row's cell, counting in row-major order. */
static int64_t cell_of(const Table *table, const TableInfo *info, int64_t row) {
  int64_t cell = 0;
  for (int axis = 0; axis < table->axis_count; axis++) {
    double coordinate = table->coordinates[row * table->axis_count + axis];
    cell = cell * info->axes[axis]->shape.dims[0] + position_of(info->axes[axis], coordinate);
  }
  return cell;
}

// @solution
static bool place_row(const Table *table, int64_t row, Pivot *pivot) {
  int64_t cell = cell_of(table, &pivot->info, row);
  int64_t slot =
      position_of(pivot->info.times, table->times[row]) * tensor_numel(pivot->mask) + cell;
  int64_t *row_in_slot = tensor_data(pivot->row_in_slot);
  if (row_in_slot[slot] >= 0) {
    error_set(ERROR_VALUE,
              "line %" PRId64 " repeats the time and cell of line %" PRId64 "; is an axis missing?",
              table_line(table, row), table_line(table, row_in_slot[slot]));
    return false;
  }
  row_in_slot[slot] = row;
  ((int64_t *)tensor_data(pivot->mask))[cell] = 1;

  int features = table->feature_count;
  float *series = tensor_data(pivot->series);
  int64_t *present = tensor_data(pivot->info.present);
  for (int feature = 0; feature < features; feature++) {
    double reading = table->readings[row * features + feature];
    if (!isnan(reading)) {
      series[slot * features + feature] = (float)reading;
      present[slot * features + feature] = 1;
      pivot->reading_count++;
    }
  }
  return true;
}

// @exercise
Source *table_source_new(const Table *table, TableInfo *info) {
  if (table->row_count < 1 || table->feature_count < 1 || table->axis_count > LATTICE_MAX_AXES) {
    error_set(ERROR_VALUE, "a table needs a row, a feature and at most %d axes", LATTICE_MAX_AXES);
    return NULL;
  }
  Pivot pivot = {0};
  bool ok = start_pivot(table, &pivot);
  for (int64_t row = 0; ok && row < table->row_count; row++) {
    ok = place_row(table, row, &pivot);
  }
  Lattice *lattice = ok ? lattice_new(table->axis_names, pivot.mask->shape, pivot.mask) : NULL;
  if (lattice == NULL) {
    return NULL;
  }
  if (info != NULL) {
    int64_t wanted =
        pivot.series->shape.dims[0] * lattice_cell_count(lattice) * table->feature_count;
    *info = pivot.info;
    info->absent_count = wanted - pivot.reading_count;
  }
  return tensor_source_new(lattice, pivot.series);
}
