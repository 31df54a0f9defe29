/* Checking and timing matrix products. */
#include "matmul_rate.h"

#include <math.h>

#include "demo.h"
#include "forge/ops.h"
#include "forge/progress.h"
#include "forge/view.h"

Tensor *random_matrix(int64_t rows, int64_t columns, bool transposed, uint64_t seed) {
  Random random = random_seeded(seed);
  Shape shape = transposed ? SHAPE(columns, rows) : SHAPE(rows, columns);
  Tensor *matrix = must(tensor_uniform(shape, DTYPE_F32, -1, 1, &random));
  return transposed ? must(view_transpose(matrix, 0, 1)) : matrix;
}

/* matrix times `vector`, in double, and by no kernel. The caller frees it. */
static double *apply(const Tensor *matrix, const double *vector) {
  const float *data = tensor_data(matrix);
  double *result = checked_calloc(matrix->shape.dims[0], sizeof *result);
  for (int64_t i = 0; i < matrix->shape.dims[0]; i++) {
    for (int64_t j = 0; j < matrix->shape.dims[1]; j++) {
      result[i] += data[i * matrix->strides[0] + j * matrix->strides[1]] * vector[j];
    }
  }
  return result;
}

/* Freivalds' check: out v must equal a (b v) for a random v. Every element of `out` takes part, at
 * the cost of three products with a vector. */
bool is_product(const Tensor *out, const Tensor *a, const Tensor *b) {
  int64_t columns = out->shape.dims[1];
  Random random = random_seeded(11);
  double *probe = checked_malloc(columns, sizeof *probe);
  for (int64_t j = 0; j < columns; j++) {
    probe[j] = (random_below(&random, 2) == 0 ? -1 : 1) * (1 + random_uniform(&random));
  }
  double *got = apply(out, probe);
  double *halfway = apply(b, probe);
  double *expected = apply(a, halfway);
  /* For elements of size 1, an element's rounding grows as k does, and a row's as sqrt(m). */
  double tolerance = 5e-7 * (double)a->shape.dims[1] * sqrt((double)columns);
  bool agrees = true;
  for (int64_t i = 0; i < out->shape.dims[0]; i++) {
    agrees = agrees && fabs(got[i] - expected[i]) <= tolerance;
  }
  free(probe);
  free(got);
  free(halfway);
  free(expected);
  return agrees;
}

double matmul_rate(const Tensor *a, const Tensor *b, double seconds) {
  double best = INFINITY;
  double spent = 0;
  do {
    SCOPE;
    bool is_first = spent == 0;
    double started_at = clock_seconds();
    const Tensor *out = must(raw_matmul(a, b));
    double taken = clock_seconds() - started_at;
    best = fmin(best, taken);
    spent += taken;
    if ((is_first || spent >= seconds) && !is_product(out, a, b)) {
      error_set(ERROR_VALUE, "the product of %s and %s is wrong", shape_text(a->shape).text,
                shape_text(b->shape).text);
      return NAN;
    }
  } while (spent < seconds);
  return 2e-9 * (double)tensor_numel(a) * (double)b->shape.dims[1] / best;
}
