/* Optional: the innermost loop of the matrix product, once for each instruction set. Only your own
 * fast_matmul can call it, so the week is worth 100 with this file left as it came. Code for one
 * kind of CPU belongs here, where coverage skips it. The contract is in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"
#include "forge/parallel.h"
#include "forge/vectors.h"

// @solution
/* A tile is two vectors wide, and as tall as leaves a few registers for the operands. */
enum { PORTABLE_ROWS = 6, AVX2_ROWS = 6, AVX512_ROWS = 8 };

// @solution
/* SSE2 on x86-64 and NEON on arm64, which every such CPU has. */
static void multiply_portable(float *out, int64_t out_stride, const Matrix *a, const float *panel,
                              bool add) {
  const Floats4 *b = (const Floats4 *)panel;
  Floats4 sums[PORTABLE_ROWS][2];
#pragma GCC unroll 8
  for (int i = 0; i < PORTABLE_ROWS; i++) {
    sums[i][0] = sums[i][1] = (Floats4){0};
  }
  for (int64_t k = 0; k < a->columns; k++) {
#pragma GCC unroll 8
    for (int i = 0; i < PORTABLE_ROWS; i++) {
      float factor = a->data[i * a->row_stride + k * a->column_stride];
      sums[i][0] += factor * b[2 * k];
      sums[i][1] += factor * b[2 * k + 1];
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < PORTABLE_ROWS; i++) {
    Floats4 *row = (Floats4 *)&out[i * out_stride];
    if (add) {
      sums[i][0] += row[0];
      sums[i][1] += row[1];
    }
    row[0] = sums[i][0];
    row[1] = sums[i][1];
  }
}

// @solution
TARGET_AVX2 static void multiply_avx2(float *out, int64_t out_stride, const Matrix *a,
                                      const float *panel, bool add) {
  const Floats8 *b = (const Floats8 *)panel;
  Floats8 sums[AVX2_ROWS][2];
#pragma GCC unroll 8
  for (int i = 0; i < AVX2_ROWS; i++) {
    sums[i][0] = sums[i][1] = (Floats8){0};
  }
  for (int64_t k = 0; k < a->columns; k++) {
#pragma GCC unroll 8
    for (int i = 0; i < AVX2_ROWS; i++) {
      float factor = a->data[i * a->row_stride + k * a->column_stride];
      sums[i][0] += factor * b[2 * k];
      sums[i][1] += factor * b[2 * k + 1];
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < AVX2_ROWS; i++) {
    Floats8 *row = (Floats8 *)&out[i * out_stride];
    if (add) {
      sums[i][0] += row[0];
      sums[i][1] += row[1];
    }
    row[0] = sums[i][0];
    row[1] = sums[i][1];
  }
}

// @solution
TARGET_AVX512 static void multiply_avx512(float *out, int64_t out_stride, const Matrix *a,
                                          const float *panel, bool add) {
  const Floats16 *b = (const Floats16 *)panel;
  Floats16 sums[AVX512_ROWS][2];
#pragma GCC unroll 8
  for (int i = 0; i < AVX512_ROWS; i++) {
    sums[i][0] = sums[i][1] = (Floats16){0};
  }
  for (int64_t k = 0; k < a->columns; k++) {
#pragma GCC unroll 8
    for (int i = 0; i < AVX512_ROWS; i++) {
      float factor = a->data[i * a->row_stride + k * a->column_stride];
      sums[i][0] += factor * b[2 * k];
      sums[i][1] += factor * b[2 * k + 1];
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < AVX512_ROWS; i++) {
    Floats16 *row = (Floats16 *)&out[i * out_stride];
    if (add) {
      sums[i][0] += row[0];
      sums[i][1] += row[1];
    }
    row[0] = sums[i][0];
    row[1] = sums[i][1];
  }
}

// @exercise
VectorTile vector_tile_best(void) {
  if (cpu_has_avx512()) {
    return (VectorTile){.rows = AVX512_ROWS, .columns = 32, .multiply = multiply_avx512};
  }
  if (cpu_has_avx2()) {
    return (VectorTile){.rows = AVX2_ROWS, .columns = 16, .multiply = multiply_avx2};
  }
  return (VectorTile){.rows = PORTABLE_ROWS, .columns = 8, .multiply = multiply_portable};
}
