/* The matrix product, where training spends most of its time. The contract is in forge/ops.h. */
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

// @solution
/* The i-k-j order walks along rows of `b` and `out`, which the compiler turns into vector code. */
static void multiply_f32(float *restrict out, const float *a, const float *b, int64_t rows,
                         int64_t inner, int64_t columns) {
  for (int64_t i = 0; i < rows; i++) {
    for (int64_t k = 0; k < inner; k++) {
      for (int64_t j = 0; j < columns; j++) {
        out[i * columns + j] += a[i * inner + k] * b[k * columns + j];
      }
    }
  }
}

// @solution
static void multiply_f64(double *restrict out, const double *a, const double *b, int64_t rows,
                         int64_t inner, int64_t columns) {
  for (int64_t i = 0; i < rows; i++) {
    for (int64_t k = 0; k < inner; k++) {
      for (int64_t j = 0; j < columns; j++) {
        out[i * columns + j] += a[i * inner + k] * b[k * columns + j];
      }
    }
  }
}

// @solution
static void multiply_matrices(Tensor *out, const Tensor *a, const Tensor *b) {
  if (try_matmul_kernel(out, a, b)) {
    return;
  }
  SCOPE;
  const void *a_data = tensor_data(raw_contiguous(a));
  const void *b_data = tensor_data(raw_contiguous(b));
  int64_t rows = a->shape.dims[0];
  int64_t inner = a->shape.dims[1];
  int64_t columns = b->shape.dims[1];
  raw_fill(out, 0);
  if (out->dtype == DTYPE_F32) {
    multiply_f32(tensor_data(out), a_data, b_data, rows, inner, columns);
  } else {
    multiply_f64(tensor_data(out), a_data, b_data, rows, inner, columns);
  }
}

// @solution
/* Peels off one batch axis at a time. All three tensors have the same batch axes. */
static void multiply_batches(Tensor *out, const Tensor *a, const Tensor *b) {
  if (out->shape.rank == 2) {
    multiply_matrices(out, a, b);
    return;
  }
  for (int64_t i = 0; i < out->shape.dims[0]; i++) {
    SCOPE;
    multiply_batches(view_select(out, 0, i), view_select(a, 0, i), view_select(b, 0, i));
  }
}

// @solution
static Shape batch_axes(Shape shape) {
  shape.rank -= 2;
  return shape;
}

// @solution
static Shape with_matrix(Shape batch, int64_t rows, int64_t columns) {
  batch.dims[batch.rank++] = rows;
  batch.dims[batch.rank++] = columns;
  return batch;
}

// @exercise
Tensor *raw_matmul(const Tensor *a, const Tensor *b) {
  if (!require_same_float(a, b)) {
    return NULL;
  }
  Shape left = a->shape;
  Shape right = b->shape;
  Shape batch;
  if (left.rank < 2 || right.rank < 2 || left.dims[left.rank - 1] != right.dims[right.rank - 2] ||
      !shape_broadcast(batch_axes(left), batch_axes(right), &batch)) {
    error_set(ERROR_VALUE, "cannot multiply %s by %s", shape_text(left).text,
              shape_text(right).text);
    return NULL;
  }
  int64_t rows = left.dims[left.rank - 2];
  int64_t inner = left.dims[left.rank - 1];
  int64_t columns = right.dims[right.rank - 1];
  Tensor *out = tensor_empty(with_matrix(batch, rows, columns), a->dtype);
  a = view_expand(a, with_matrix(batch, rows, inner));
  b = view_expand(b, with_matrix(batch, inner, columns));
  if (out == NULL || a == NULL || b == NULL) {
    return NULL;
  }
  multiply_batches(out, a, b);
  return out;
}
