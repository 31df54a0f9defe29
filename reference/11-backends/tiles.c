/* Cutting a matrix product into tiles. The contracts are in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"
#include "forge/vectors.h"

// @solution
/* A block of `b` of this size stays in the cache while every row of `a` passes over it. */
enum { BLOCK_DEPTH = 128, BLOCK_COLUMNS = 256 };

// @solution
static float *element(Matrix matrix, int64_t row, int64_t column) {
  return &matrix.data[row * matrix.row_stride + column * matrix.column_stride];
}

// @exercise
Matrix matrix_of(const Tensor *tensor) {
  return (Matrix){.data = tensor_data(tensor),
                  .rows = tensor->shape.dims[0],
                  .columns = tensor->shape.dims[1],
                  .row_stride = tensor->strides[0],
                  .column_stride = tensor->strides[1]};
}

// @exercise
Matrix matrix_block(Matrix matrix, int64_t row, int64_t column, int64_t rows, int64_t columns) {
  Matrix block = matrix;
  block.data = element(matrix, row, column);
  block.rows = rows < matrix.rows - row ? rows : matrix.rows - row;
  block.columns = columns < matrix.columns - column ? columns : matrix.columns - column;
  return block;
}

// @solution
/* With constant sizes the loops unroll, and the sums become vector registers. */
static void add_whole_tile(Matrix out, Matrix a, Matrix b) {
  Floats4 sums[TILE_ROWS][2] = {0};
  for (int64_t k = 0; k < a.columns; k++) {
    const Floats4 *row = (const Floats4 *)element(b, k, 0);
    for (int i = 0; i < TILE_ROWS; i++) {
      sums[i][0] += *element(a, i, k) * row[0];
      sums[i][1] += *element(a, i, k) * row[1];
    }
  }
  for (int i = 0; i < TILE_ROWS; i++) {
    Floats4 *row = (Floats4 *)element(out, i, 0);
    row[0] += sums[i][0];
    row[1] += sums[i][1];
  }
}

// @solution
static void add_any_tile(Matrix out, Matrix a, Matrix b) {
  for (int64_t i = 0; i < out.rows; i++) {
    for (int64_t j = 0; j < out.columns; j++) {
      float sum = 0;
      for (int64_t k = 0; k < a.columns; k++) {
        sum += *element(a, i, k) * *element(b, k, j);
      }
      *element(out, i, j) += sum;
    }
  }
}

// @exercise
void tile_add_product(Matrix out, Matrix a, Matrix b) {
  bool is_whole = out.rows == TILE_ROWS && out.columns == TILE_COLUMNS;
  if (is_whole && out.column_stride == 1 && b.column_stride == 1) {
    add_whole_tile(out, a, b);
  } else {
    add_any_tile(out, a, b);
  }
}

// @solution
static void add_block_product(Matrix out, Matrix a, Matrix b) {
  for (int64_t i = 0; i < out.rows; i += TILE_ROWS) {
    Matrix strip = matrix_block(a, i, 0, TILE_ROWS, a.columns);
    for (int64_t j = 0; j < out.columns; j += TILE_COLUMNS) {
      tile_add_product(matrix_block(out, i, j, TILE_ROWS, TILE_COLUMNS), strip,
                       matrix_block(b, 0, j, b.rows, TILE_COLUMNS));
    }
  }
}

// @exercise
void tiled_add_product(Matrix out, Matrix a, Matrix b) {
  if (out.rows == 0) {
    return;
  }
  for (int64_t j = 0; j < out.columns; j += BLOCK_COLUMNS) {
    for (int64_t k = 0; k < a.columns; k += BLOCK_DEPTH) {
      add_block_product(matrix_block(out, 0, j, out.rows, BLOCK_COLUMNS),
                        matrix_block(a, 0, k, a.rows, BLOCK_DEPTH),
                        matrix_block(b, k, j, BLOCK_DEPTH, BLOCK_COLUMNS));
    }
  }
}
