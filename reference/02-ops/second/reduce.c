/* Reductions: many elements in, one out. The contracts are in forge/ops.h.
 *
 * A "line" is all the elements of the input that make one element of the output. The loops keep one
 * running result for each line, and expand those to the input's shape: with a stride of 0, every
 * element of a line then meets the same running result. */
#include <math.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

static bool is_reduced(int candidate, int axis) {
  return axis == ALL_AXES || candidate == axis;
}

static Shape reduced_shape(Shape shape, int axis, bool keepdim) {
  Shape result = {.rank = 0};
  for (int i = 0; i < shape.rank; i++) {
    if (!is_reduced(i, axis)) {
      result.dims[result.rank++] = shape.dims[i];
    } else if (keepdim) {
      result.dims[result.rank++] = 1;
    }
  }
  return result;
}

static int64_t line_length(const Tensor *x, int axis) {
  return axis == ALL_AXES ? tensor_numel(x) : x->shape.dims[axis];
}

/* Writes each line's sum, over `divisor`, to `out`. */
static void sum_into(Tensor *out, const Tensor *x, double divisor) {
  SCOPE;
  Tensor *totals = tensor_zeros(out->shape, DTYPE_F64);
  Iterator it = ITERATOR(view_expand(totals, x->shape), x);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, run_get(it.runs[0], i) + run_get(it.runs[1], i));
    }
  }
  it = ITERATOR(out, totals);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, run_get(it.runs[1], i) / divisor);
    }
  }
}

/* Strictly, so that the first of several equals wins. */
static bool is_larger(double value, double best) {
  return value > best || (isnan(value) && !isnan(best));
}

typedef struct {
  Tensor *values;
  Tensor *positions;
} Maxima;

/* The largest element of each line, and where in the line it is. `kept` is the keepdim shape. */
static Maxima find_maxima(const Tensor *x, Shape kept) {
  Maxima maxima = {.values = tensor_full(kept, x->dtype, -INFINITY),
                   .positions = tensor_zeros(kept, DTYPE_I64)};
  // A line's elements arrive in order, so the number seen so far is the position of the next.
  Tensor *seen_counts = tensor_zeros(kept, DTYPE_I64);
  Iterator it =
      ITERATOR(x, view_expand(maxima.values, x->shape), view_expand(maxima.positions, x->shape),
               view_expand(seen_counts, x->shape));
  while (iterator_next(&it)) {
    Run values = it.runs[0], best = it.runs[1], position = it.runs[2], seen = it.runs[3];
    for (int64_t i = 0; i < it.length; i++) {
      if (is_larger(run_get(values, i), run_get(best, i))) {
        run_set(best, i, run_get(values, i));
        run_set(position, i, run_get(seen, i));
      }
      run_set(seen, i, run_get(seen, i) + 1);
    }
  }
  return maxima;
}

/* `out` has the keepdim shape. */
static void reduce_into(ReduceOp op, Tensor *out, const Tensor *x, int axis) {
  if (try_reduce_kernel(op, out, x, axis)) {
    return;
  }
  if (op == REDUCE_SUM || op == REDUCE_MEAN) {
    sum_into(out, x, op == REDUCE_MEAN ? (double)line_length(x, axis) : 1);
    return;
  }
  SCOPE;
  Maxima maxima = find_maxima(x, out->shape);
  raw_copy_into(out, op == REDUCE_MAX ? maxima.values : maxima.positions);
}

static Tensor *reduce(ReduceOp op, const Tensor *x, int axis, bool keepdim) {
  if (!require_float(x) || (axis != ALL_AXES && !axis_resolve(&axis, x->shape.rank))) {
    return NULL;
  }
  if ((op == REDUCE_MAX || op == REDUCE_ARGMAX) && line_length(x, axis) == 0) {
    error_set(ERROR_VALUE, "an empty axis of shape %s has no maximum", shape_text(x->shape).text);
    return NULL;
  }
  DType dtype = op == REDUCE_ARGMAX ? DTYPE_I64 : x->dtype;
  Tensor *out = tensor_empty(reduced_shape(x->shape, axis, keepdim), dtype);
  SCOPE;
  reduce_into(op, view_reshape(out, reduced_shape(x->shape, axis, true)), x, axis);
  return out;
}

Tensor *raw_sum(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_SUM, x, axis, keepdim);
}

Tensor *raw_mean(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_MEAN, x, axis, keepdim);
}

Tensor *raw_max(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_MAX, x, axis, keepdim);
}

Tensor *raw_argmax(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_ARGMAX, x, axis, keepdim);
}
