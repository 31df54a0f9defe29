/* The `fast` backend's matmul kernel. The contract is in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"
#include "forge/backend.h"
#include "forge/ops.h"
#include "forge/parallel.h"

// @solution
#include "forge/vectors.h"
#include <string.h>

// @solution
enum {
  /* A packed block of `b` takes 256 KB, and so stays in the level 2 cache. */
  BLOCK_DEPTH = 256,
  BLOCK_COLUMNS = 256,
  CACHE_LINE = 64,
  /* In multiplications: with less work, packing or another thread costs more than it gains. */
  WORTH_PACKING = 64,
  WORTH_A_THREAD = 1 << 16,
};

// @solution
typedef struct {
  Matrix out, a, b;
  VectorTile tile;
} Product;

// @solution
static int64_t divide_up(int64_t count, int64_t size) {
  return (count + size - 1) / size;
}

// @solution
/* Copies `from` into the corner of an array whose rows are `width` long. */
static void copy_elements(float *to, int64_t width, Matrix from) {
  for (int64_t j = 0; j < from.columns; j++) {
    for (int64_t i = 0; i < from.rows; i++) {
      to[i * width + j] = from.data[i * from.row_stride + j * from.column_stride];
    }
  }
}

// @solution
/* Turns four columns of four floats, which lie `stride` apart, into four rows. */
static void transpose_4x4(float *to, int64_t width, const float *from, int64_t stride) {
  Floats4 a = *(const Floats4 *)from;
  Floats4 b = *(const Floats4 *)(from + stride);
  Floats4 c = *(const Floats4 *)(from + 2 * stride);
  Floats4 d = *(const Floats4 *)(from + 3 * stride);
  Floats4 ab_low = PICK_LANES(a, b, 0, 4, 1, 5);
  Floats4 ab_high = PICK_LANES(a, b, 2, 6, 3, 7);
  Floats4 cd_low = PICK_LANES(c, d, 0, 4, 1, 5);
  Floats4 cd_high = PICK_LANES(c, d, 2, 6, 3, 7);
  *(Floats4 *)to = PICK_LANES(ab_low, cd_low, 0, 1, 4, 5);
  *(Floats4 *)(to + width) = PICK_LANES(ab_low, cd_low, 2, 3, 6, 7);
  *(Floats4 *)(to + 2 * width) = PICK_LANES(ab_high, cd_high, 0, 1, 4, 5);
  *(Floats4 *)(to + 3 * width) = PICK_LANES(ab_high, cd_high, 2, 3, 6, 7);
}

// @solution
/* copy_elements for a transposed operand, such as a Linear's weight: its row stride is 1. */
static void copy_transposed(float *to, int64_t width, Matrix from) {
  int64_t rows = from.rows / 4 * 4;
  int64_t columns = from.columns / 4 * 4;
  for (int64_t j = 0; j < columns; j += 4) {
    for (int64_t i = 0; i < rows; i += 4) {
      transpose_4x4(&to[i * width + j], width, &from.data[i + j * from.column_stride],
                    from.column_stride);
    }
  }
  if (rows < from.rows) {
    copy_elements(&to[rows * width], width, matrix_block(from, rows, 0, 4, columns));
  }
  if (columns < from.columns) {
    copy_elements(&to[columns], width, matrix_block(from, 0, columns, from.rows, 4));
  }
}

// @solution
/* Copies `from` into a contiguous [from.rows, width], with zeros to its right. */
static void pack_panel(float *panel, int64_t width, Matrix from) {
  if (from.columns < width) {
    memset(panel, 0, from.rows * width * sizeof *panel);
  }
  if (from.column_stride == 1) {
    for (int64_t i = 0; i < from.rows; i++) {
      memcpy(&panel[i * width], &from.data[i * from.row_stride], from.columns * sizeof *panel);
    }
  } else if (from.row_stride == 1) {
    copy_transposed(panel, width, from);
  } else {
    copy_elements(panel, width, from);
  }
}

// @solution
/* A tile that sticks out of `out` is worked in full elsewhere, and only its inside is kept. */
static void multiply_edge(VectorTile tile, Matrix out, const Matrix *strip, const float *panel,
                          bool add) {
  float sums[VECTOR_TILE_MAX_ROWS * VECTOR_TILE_MAX_COLUMNS];
  tile.multiply(sums, tile.columns, strip, panel, false);
  for (int64_t i = 0; i < out.rows; i++) {
    float *row = &out.data[i * out.row_stride];
    for (int64_t j = 0; j < out.columns; j++) {
      row[j] = (add ? row[j] : 0) + sums[i * tile.columns + j];
    }
  }
}

// @solution
/* Multiplies a few rows of `a`, which stay in the level 1 cache, by every panel of a block. */
static void multiply_strip(VectorTile tile, Matrix out, Matrix strip, const float *panels,
                           bool add) {
  float padded[VECTOR_TILE_MAX_ROWS * BLOCK_DEPTH];
  if (strip.rows < tile.rows) {
    memset(padded, 0, tile.rows * strip.columns * sizeof *padded);
    copy_elements(padded, strip.columns, strip);
    strip = (Matrix){padded, tile.rows, strip.columns, strip.columns, 1};
  }
  for (int64_t j = 0; j < out.columns; j += tile.columns) {
    const float *panel = &panels[j * strip.columns];
    if (out.rows == tile.rows && j + tile.columns <= out.columns) {
      tile.multiply(&out.data[j], out.row_stride, &strip, panel, add);
    } else {
      multiply_edge(tile, matrix_block(out, 0, j, tile.rows, tile.columns), &strip, panel, add);
    }
  }
}

// @solution
static void multiply_block(Product block, float *panels, bool add) {
  VectorTile tile = block.tile;
  int64_t depth = block.b.rows;
  for (int64_t j = 0; j < block.b.columns; j += tile.columns) {
    pack_panel(&panels[j * depth], tile.columns, matrix_block(block.b, 0, j, depth, tile.columns));
  }
  for (int64_t i = 0; i < block.out.rows; i += tile.rows) {
    multiply_strip(tile, matrix_block(block.out, i, 0, tile.rows, block.out.columns),
                   matrix_block(block.a, i, 0, tile.rows, depth), panels, add);
  }
}

// @solution
/* One thread's share. The first block along k overwrites `out`, so it needs no zeroing. */
static void multiply_packed(Product p) {
  /* Blocks of equal depth: a thin last one would cost a whole pass over `out`. */
  int64_t depth = divide_up(p.b.rows, divide_up(p.b.rows, BLOCK_DEPTH));
  char *scratch = fast_matmul_deps.alloc(depth * BLOCK_COLUMNS + CACHE_LINE, sizeof(float));
  if (scratch == NULL) {
    panic("out of memory for the packed block of a product");
  }
  float *panels = (float *)(scratch + CACHE_LINE - (uintptr_t)scratch % CACHE_LINE);
  for (int64_t j = 0; j < p.out.columns; j += BLOCK_COLUMNS) {
    for (int64_t k = 0; k < p.b.rows; k += depth) {
      Product block = {.out = matrix_block(p.out, 0, j, p.out.rows, BLOCK_COLUMNS),
                       .a = matrix_block(p.a, 0, k, p.a.rows, depth),
                       .b = matrix_block(p.b, k, j, depth, BLOCK_COLUMNS),
                       .tile = p.tile};
      multiply_block(block, panels, k > 0);
    }
  }
  free(scratch);
}

// @solution
/* Threads take different columns, so that no two pack the same part of `b`. */
static void multiply_panels(int64_t begin, int64_t end, void *context) {
  Product p = *(const Product *)context;
  int64_t first = begin * p.tile.columns;
  int64_t count = (end - begin) * p.tile.columns;
  p.out = matrix_block(p.out, 0, first, p.out.rows, count);
  p.b = matrix_block(p.b, 0, first, p.b.rows, count);
  multiply_packed(p);
}

// @exercise
bool fast_matmul(Tensor *out, const Tensor *a, const Tensor *b) {
  if (out->dtype != DTYPE_F32) {
    return false;
  }
  Product p = {matrix_of(out), matrix_of(a), matrix_of(b), vector_tile_best()};
  int64_t column_work = p.a.rows * p.a.columns;
  if (column_work * p.out.columns < WORTH_PACKING) {
    raw_fill(out, 0);
    tiled_add_product(p.out, p.a, p.b);
    return true;
  }
  int64_t panels = divide_up(p.out.columns, p.tile.columns);
  int64_t share = panels / parallel_thread_count();
  int64_t worthwhile = divide_up(WORTH_A_THREAD, column_work * p.tile.columns);
  parallel_for(panels, share > worthwhile ? share : worthwhile, multiply_panels, &p);
  return true;
}
