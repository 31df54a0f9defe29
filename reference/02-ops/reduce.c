/* Reductions: many elements in, one out. The contracts are in forge/ops.h. */
#include <math.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

// @solution
/* Expanding the totals to the shape of `x` puts each element beside the total it belongs to. */
static void sum_into(Tensor *out, const Tensor *x, double divisor) {
  SCOPE;
  Tensor *totals = tensor_zeros(out->shape, DTYPE_F64);
  Iterator it = ITERATOR(view_expand(totals, x->shape), x);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, run_get(it.runs[0], i) + run_get(it.runs[1], i));
    }
  }
  raw_copy_into(out, raw_div(totals, tensor_full(SHAPE(), DTYPE_F64, divisor)));
}

// @solution
static bool beats(double value, double best) {
  return value > best || (isnan(value) && !isnan(best));
}

// @solution
/* Elements arrive in row-major order, so the number that a group has seen is the next position. */
static void max_into(Tensor *out, const Tensor *x, bool wants_position) {
  SCOPE;
  Tensor *best = tensor_full(out->shape, DTYPE_F64, -INFINITY);
  Tensor *position = tensor_zeros(out->shape, DTYPE_F64);
  Tensor *seen = tensor_zeros(out->shape, DTYPE_F64);
  Iterator it = ITERATOR(x, view_expand(best, x->shape), view_expand(position, x->shape),
                         view_expand(seen, x->shape));
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      double value = run_get(it.runs[0], i);
      double seen_so_far = run_get(it.runs[3], i);
      if (beats(value, run_get(it.runs[1], i))) {
        run_set(it.runs[1], i, value);
        run_set(it.runs[2], i, seen_so_far);
      }
      run_set(it.runs[3], i, seen_so_far + 1);
    }
  }
  raw_copy_into(out, wants_position ? position : best);
}

// @solution
typedef struct {
  Shape kept;         /* the result's shape with keepdim */
  Shape dropped;      /* and without */
  int64_t group_size; /* how many elements go into each result */
} Reduction;

// @solution
static Reduction plan_reduction(Shape shape, int axis) {
  Reduction plan = {.kept = shape, .group_size = 1};
  for (int each = 0; each < shape.rank; each++) {
    if (axis == ALL_AXES || axis == each) {
      plan.kept.dims[each] = 1;
      plan.group_size *= shape.dims[each];
    } else {
      plan.dropped.dims[plan.dropped.rank++] = shape.dims[each];
    }
  }
  return plan;
}

// @solution
static Tensor *reduce(ReduceOp op, const Tensor *x, int axis, bool keepdim) {
  if (!require_float(x) || (axis != ALL_AXES && !axis_resolve(&axis, x->shape.rank))) {
    return NULL;
  }
  Reduction plan = plan_reduction(x->shape, axis);
  bool is_max = op == REDUCE_MAX || op == REDUCE_ARGMAX;
  if (is_max && plan.group_size == 0) {
    error_set(ERROR_VALUE, "an empty axis of %s has no maximum", shape_text(x->shape).text);
    return NULL;
  }
  Tensor *out = tensor_empty(plan.kept, op == REDUCE_ARGMAX ? DTYPE_I64 : x->dtype);
  if (!try_reduce_kernel(op, out, x, axis)) {
    if (is_max) {
      max_into(out, x, op == REDUCE_ARGMAX);
    } else {
      sum_into(out, x, op == REDUCE_MEAN ? (double)plan.group_size : 1);
    }
  }
  return keepdim ? out : view_reshape(out, plan.dropped);
}

// @exercise
Tensor *raw_sum(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_SUM, x, axis, keepdim);
}

// @exercise
Tensor *raw_mean(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_MEAN, x, axis, keepdim);
}

// @exercise
Tensor *raw_max(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_MAX, x, axis, keepdim);
}

// @exercise
Tensor *raw_argmax(const Tensor *x, int axis, bool keepdim) {
  return reduce(REDUCE_ARGMAX, x, axis, keepdim);
}
