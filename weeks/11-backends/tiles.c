/* Cutting a matrix product into tiles. The contracts are in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"
#include "forge/vectors.h"

Matrix matrix_of(const Tensor *tensor) {
  TODO();
}

Matrix matrix_block(Matrix matrix, int64_t row, int64_t column, int64_t rows, int64_t columns) {
  TODO();
}

void tile_add_product(Matrix out, Matrix a, Matrix b) {
  TODO();
}

void tiled_add_product(Matrix out, Matrix a, Matrix b) {
  TODO();
}
