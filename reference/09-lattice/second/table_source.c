/* Pivoting long-format rows into a series. The contract is in forge/table_source.h. */
#include "forge/table_source.h"

#include <inttypes.h>
#include <math.h>

/* A pivot under way. Even its scratch arrays are tensors, so the scope frees them on every path. */
typedef struct {
  const Table *table;
  TableInfo info;
  Tensor *series;
  Tensor *mask;
  Tensor *owners; /* i64 [steps * cells]: 1 + the row that has this time and cell, or 0 */
  int64_t reading_count;
} Pivot;

static bool check_table(const Table *table) {
  if (table->row_count < 1 || table->feature_count < 1) {
    error_set(ERROR_VALUE, "a table needs at least one row and one feature");
    return false;
  }
  if (table->axis_count < 0 || table->axis_count > LATTICE_MAX_AXES) {
    error_set(ERROR_VALUE, "a table has up to %d axes, got %d", LATTICE_MAX_AXES,
              table->axis_count);
    return false;
  }
  return true;
}

/* ---- Distinct values ---- */

static int compare_doubles(const void *a, const void *b) {
  double left = *(const double *)a;
  double right = *(const double *)b;
  return (left > right) - (left < right);
}

/* The distinct numbers among column[0], column[stride], ..., ascending. `count` is at least 1. */
static Tensor *sorted_distinct(const double column[], int64_t count, int64_t stride) {
  double *values = checked_malloc((size_t)count, sizeof *values);
  for (int64_t i = 0; i < count; i++) {
    values[i] = column[i * stride];
  }
  qsort(values, (size_t)count, sizeof *values, compare_doubles);
  int64_t kept = 1;
  for (int64_t i = 1; i < count; i++) {
    if (values[i] != values[kept - 1]) {
      values[kept++] = values[i];
    }
  }
  Tensor *distinct = tensor_from_values(SHAPE(kept), DTYPE_F64, values);
  free(values);
  return distinct;
}

/* `value` must be one of the distinct values. */
static int64_t position_of(double value, const Tensor *distinct) {
  const double *values = tensor_data(distinct);
  size_t count = (size_t)tensor_numel(distinct);
  const double *found = bsearch(&value, values, count, sizeof *values, compare_doubles);
  return found - values;
}

/* ---- The size of the series ---- */

/* Lists the distinct times and coordinates, and returns the shape of the lattice. */
static Shape survey(const Table *table, TableInfo *info) {
  Shape grid = {.rank = table->axis_count};
  info->times = sorted_distinct(table->times, table->row_count, 1);
  for (int axis = 0; axis < grid.rank; axis++) {
    info->axes[axis] = sorted_distinct(table->coordinates + axis, table->row_count, grid.rank);
    grid.dims[axis] = tensor_numel(info->axes[axis]);
  }
  return grid;
}

static Shape series_shape(int64_t steps, Shape grid, int64_t features) {
  Shape shape = {.rank = grid.rank + 2, .dims = {steps}};
  for (int axis = 0; axis < grid.rank; axis++) {
    shape.dims[axis + 1] = grid.dims[axis];
  }
  shape.dims[shape.rank - 1] = features;
  return shape;
}

static bool check_size(Shape shape) {
  int64_t values = shape_numel(shape); /* -1 if there are too many to count */
  if (values < 0 || values > TABLE_MAX_VALUES) {
    error_set(ERROR_VALUE, "a series of shape %s has more than %d values", shape_text(shape).text,
              TABLE_MAX_VALUES);
    return false;
  }
  return true;
}

/* Makes the pivot's tensors, with every reading absent and no cell existing. */
static bool lay_out(Pivot *pivot) {
  Shape grid = survey(pivot->table, &pivot->info);
  int64_t steps = tensor_numel(pivot->info.times);
  Shape shape = series_shape(steps, grid, pivot->table->feature_count);
  if (!check_size(shape)) {
    return false;
  }
  pivot->series = tensor_zeros(shape, DTYPE_F32);
  pivot->info.present = tensor_zeros(shape, DTYPE_I64);
  pivot->mask = tensor_zeros(grid, DTYPE_I64);
  pivot->owners = tensor_zeros(SHAPE(steps * shape_numel(grid)), DTYPE_I64);
  return true;
}

/* ---- Placing the rows ---- */

/* The row-major number of the cell that a row names. */
static int64_t cell_of(const Pivot *pivot, int64_t row) {
  const Table *table = pivot->table;
  int64_t cell = 0;
  for (int axis = 0; axis < table->axis_count; axis++) {
    const Tensor *distinct = pivot->info.axes[axis];
    double coordinate = table->coordinates[row * table->axis_count + axis];
    cell = cell * tensor_numel(distinct) + position_of(coordinate, distinct);
  }
  return cell;
}

/* A place is one cell at one timestep. Only one row may have it. */
static bool claim_place(Pivot *pivot, int64_t place, int64_t row) {
  int64_t *owners = tensor_data(pivot->owners);
  if (owners[place] != 0) {
    error_set(ERROR_VALUE, "line %" PRId64 " and line %" PRId64 " have the same time and cell",
              table_line(pivot->table, owners[place] - 1), table_line(pivot->table, row));
    return false;
  }
  owners[place] = row + 1;
  return true;
}

static void copy_readings(Pivot *pivot, int64_t place, int64_t row) {
  int features = pivot->table->feature_count;
  const double *readings = pivot->table->readings + row * features;
  float *values = (float *)tensor_data(pivot->series) + place * features;
  int64_t *present = (int64_t *)tensor_data(pivot->info.present) + place * features;
  for (int feature = 0; feature < features; feature++) {
    if (!isnan(readings[feature])) {
      values[feature] = (float)readings[feature];
      present[feature] = 1;
      pivot->reading_count++;
    }
  }
}

static bool place_rows(Pivot *pivot) {
  int64_t *mask = tensor_data(pivot->mask);
  int64_t cells = tensor_numel(pivot->mask);
  for (int64_t row = 0; row < pivot->table->row_count; row++) {
    int64_t cell = cell_of(pivot, row);
    int64_t place = position_of(pivot->table->times[row], pivot->info.times) * cells + cell;
    if (!claim_place(pivot, place, row)) {
      return false;
    }
    mask[cell] = 1;
    copy_readings(pivot, place, row);
  }
  return true;
}

static void export_info(const Pivot *pivot, const Lattice *lattice, TableInfo *info) {
  info->times = scope_export(pivot->info.times);
  for (int axis = 0; axis < lattice->shape.rank; axis++) {
    info->axes[axis] = scope_export(pivot->info.axes[axis]);
  }
  info->present = scope_export(pivot->info.present);
  int64_t places = tensor_numel(info->times) * lattice_cell_count(lattice);
  info->absent_count = places * pivot->table->feature_count - pivot->reading_count;
}

Source *table_source_new(const Table *table, TableInfo *info) {
  if (table == NULL || !check_table(table)) {
    return NULL;
  }
  SCOPE;
  Pivot pivot = {.table = table};
  if (!lay_out(&pivot) || !place_rows(&pivot)) {
    return NULL;
  }
  Lattice *lattice = lattice_new(table->axis_names, pivot.mask->shape, pivot.mask);
  if (lattice == NULL) {
    return NULL;
  }
  if (info != NULL) {
    export_info(&pivot, lattice, info);
  }
  return scope_export(tensor_source_new(lattice, pivot.series));
}
