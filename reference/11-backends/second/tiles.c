/* Cutting a matrix product into tiles. The contracts are in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"

/* A square block of `b` of this size takes 256 KB, and so stays in the level 2 cache. */
enum { BLOCK_SIZE = 256 };

static int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

/* The address of element (row, column). */
static float *at(Matrix matrix, int64_t row, int64_t column) {
  return matrix.data + (row * matrix.row_stride + column * matrix.column_stride);
}

Matrix matrix_of(const Tensor *tensor) {
  return (Matrix){.data = tensor_data(tensor),
                  .rows = tensor->shape.dims[0],
                  .columns = tensor->shape.dims[1],
                  .row_stride = tensor->strides[0],
                  .column_stride = tensor->strides[1]};
}

Matrix matrix_block(Matrix matrix, int64_t row, int64_t column, int64_t rows, int64_t columns) {
  Matrix block = matrix;
  block.data = at(matrix, row, column);
  block.rows = smaller(rows, matrix.rows - row);
  block.columns = smaller(columns, matrix.columns - column);
  return block;
}

/* A tile of `rows` x `columns`. Where it is inlined with constant sizes, the compiler can unroll
 * the inner loops and keep the sums in registers. */
static inline void add_tile(Matrix out, Matrix a, Matrix b, int64_t rows, int64_t columns) {
  float sums[TILE_ROWS][TILE_COLUMNS] = {{0}};
  for (int64_t k = 0; k < a.columns; k++) {
    for (int64_t i = 0; i < rows; i++) {
      for (int64_t j = 0; j < columns; j++) {
        sums[i][j] += *at(a, i, k) * *at(b, k, j);
      }
    }
  }
  for (int64_t i = 0; i < rows; i++) {
    for (int64_t j = 0; j < columns; j++) {
      *at(out, i, j) += sums[i][j];
    }
  }
}

void tile_add_product(Matrix out, Matrix a, Matrix b) {
  if (out.rows == TILE_ROWS && out.columns == TILE_COLUMNS) {
    add_tile(out, a, b, TILE_ROWS, TILE_COLUMNS);
  } else {
    add_tile(out, a, b, out.rows, out.columns);
  }
}

/* The product with one block of `b`, tile by tile. None of the three is empty. */
static void add_block(Matrix out, Matrix a, Matrix b) {
  for (int64_t i = 0; i < out.rows; i += TILE_ROWS) {
    Matrix a_rows = matrix_block(a, i, 0, TILE_ROWS, a.columns);
    for (int64_t j = 0; j < out.columns; j += TILE_COLUMNS) {
      tile_add_product(matrix_block(out, i, j, TILE_ROWS, TILE_COLUMNS), a_rows,
                       matrix_block(b, 0, j, b.rows, TILE_COLUMNS));
    }
  }
}

void tiled_add_product(Matrix out, Matrix a, Matrix b) {
  if (out.rows == 0) {
    return; /* matrix_block needs a first element; the loops see to an empty `b` */
  }
  for (int64_t j = 0; j < b.columns; j += BLOCK_SIZE) {
    for (int64_t k = 0; k < b.rows; k += BLOCK_SIZE) {
      add_block(matrix_block(out, 0, j, out.rows, BLOCK_SIZE),
                matrix_block(a, 0, k, a.rows, BLOCK_SIZE),
                matrix_block(b, k, j, BLOCK_SIZE, BLOCK_SIZE));
    }
  }
}
