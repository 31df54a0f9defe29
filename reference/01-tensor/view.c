/* Views: a new shape, strides and offset on the same storage. The contracts are in forge/view.h. */
#include "forge/view.h"

#include <inttypes.h>

// @exercise
Tensor *view_alias(const Tensor *x) {
  return x == NULL ? NULL
                   : tensor_from_storage(x->storage, x->dtype, x->shape, x->strides, x->offset);
}

// @solution
/* Makes axis `to` of `view` what axis `from` is in `x`. */
static void take_axis(Tensor *view, int to, const Tensor *x, int from) {
  view->shape.dims[to] = x->shape.dims[from];
  view->strides[to] = x->strides[from];
}

// @exercise
Tensor *view_transpose(const Tensor *x, int first, int second) {
  if (x == NULL || !axis_resolve(&first, x->shape.rank) || !axis_resolve(&second, x->shape.rank)) {
    return NULL;
  }
  Tensor *view = view_alias(x);
  take_axis(view, first, x, second);
  take_axis(view, second, x, first);
  return view;
}

// @exercise
Tensor *view_permute(const Tensor *x, const int order[]) {
  if (x == NULL) {
    return NULL;
  }
  Tensor *view = view_alias(x);
  bool taken[MAX_RANK] = {false};
  for (int axis = 0; axis < x->shape.rank; axis++) {
    int from = order[axis];
    if (!axis_resolve(&from, x->shape.rank)) {
      return NULL;
    }
    if (taken[from]) {
      error_set(ERROR_VALUE, "the permutation names axis %d twice", from);
      return NULL;
    }
    taken[from] = true;
    take_axis(view, axis, x, from);
  }
  return view;
}

// @solution
static int64_t clamp_bound(int64_t bound, int64_t size) {
  if (bound < 0) {
    return bound < -size ? 0 : bound + size;
  }
  return bound > size ? size : bound;
}

// @exercise
Tensor *view_slice(const Tensor *x, int axis, int64_t start, int64_t stop, int64_t step) {
  if (x == NULL || !axis_resolve(&axis, x->shape.rank)) {
    return NULL;
  }
  if (step < 1) {
    error_set(ERROR_VALUE, "a slice's step must be at least 1, got %" PRId64, step);
    return NULL;
  }
  start = clamp_bound(start, x->shape.dims[axis]);
  stop = clamp_bound(stop, x->shape.dims[axis]);
  int64_t size = start < stop ? (stop - start - 1) / step + 1 : 0;
  Tensor *view = view_alias(x);
  view->shape.dims[axis] = size;
  /* A start that is never read could lie outside the storage; a step never taken could overflow. */
  view->offset += size > 0 ? start * x->strides[axis] : 0;
  view->strides[axis] *= size > 1 ? step : 1;
  return view;
}

// @exercise
Tensor *view_select(const Tensor *x, int axis, int64_t index) {
  if (x == NULL || !axis_resolve(&axis, x->shape.rank)) {
    return NULL;
  }
  int64_t size = x->shape.dims[axis];
  if (index < -size || index >= size) {
    error_set(ERROR_INDEX, "cannot select index %" PRId64 " along axis %d of %s", index, axis,
              shape_text(x->shape).text);
    return NULL;
  }
  Tensor *view = view_alias(x);
  view->offset += (index < 0 ? index + size : index) * x->strides[axis];
  view->shape.rank--;
  for (int later = axis; later < view->shape.rank; later++) {
    take_axis(view, later, x, later + 1);
  }
  return view;
}

// @exercise
Tensor *view_flip(const Tensor *x, int axis) {
  if (x == NULL || !axis_resolve(&axis, x->shape.rank)) {
    return NULL;
  }
  Tensor *view = view_alias(x);
  if (x->shape.dims[axis] > 0) {
    view->offset += (x->shape.dims[axis] - 1) * x->strides[axis];
    view->strides[axis] = -x->strides[axis];
  }
  return view;
}

// @exercise
Tensor *view_unsqueeze(const Tensor *x, int axis) {
  if (x == NULL || !axis_resolve(&axis, x->shape.rank + 1)) {
    return NULL;
  }
  if (x->shape.rank == MAX_RANK) {
    error_set(ERROR_VALUE, "cannot add an axis to %s", shape_text(x->shape).text);
    return NULL;
  }
  Tensor *view = view_alias(x);
  view->shape.rank++;
  view->shape.dims[axis] = 1;
  view->strides[axis] = 0;
  for (int later = axis; later < x->shape.rank; later++) {
    take_axis(view, later + 1, x, later);
  }
  return view;
}

// @solution
/* Replaces the first -1, if any, by the size that comes closest to `count` elements in all. */
static Shape infer_size(Shape shape, int64_t count) {
  for (int axis = 0; axis < shape.rank && axis < MAX_RANK; axis++) {
    if (shape.dims[axis] == -1) {
      shape.dims[axis] = 1;
      int64_t others = shape_numel(shape);
      shape.dims[axis] = others > 0 ? count / others : -1;
      break;
    }
  }
  return shape;
}

// @exercise
Tensor *view_reshape(const Tensor *x, Shape shape) {
  if (x == NULL) {
    return NULL;
  }
  Shape inferred = infer_size(shape, tensor_numel(x));
  if (shape_numel(inferred) != tensor_numel(x)) {
    error_set(ERROR_VALUE, "cannot reshape %s to %s", shape_text(x->shape).text,
              shape_text(shape).text);
    return NULL;
  }
  if (!tensor_is_contiguous(x)) {
    error_set(ERROR_VALUE, "cannot view %s as %s: it is not contiguous", shape_text(x->shape).text,
              shape_text(shape).text);
    return NULL;
  }
  int64_t strides[MAX_RANK];
  shape_strides(inferred, strides);
  return tensor_from_storage(x->storage, x->dtype, inferred, strides, x->offset);
}

// @exercise
Tensor *view_expand(const Tensor *x, Shape shape) {
  if (x == NULL || shape_numel(shape) < 0) {
    return NULL;
  }
  int64_t strides[MAX_RANK] = {0};
  int added = shape.rank - x->shape.rank;
  bool fits = added >= 0;
  for (int axis = 0; fits && axis < x->shape.rank; axis++) {
    if (x->shape.dims[axis] == shape.dims[added + axis]) {
      strides[added + axis] = x->strides[axis];
    } else {
      fits = x->shape.dims[axis] == 1;
    }
  }
  if (!fits) {
    error_set(ERROR_VALUE, "cannot expand %s to %s", shape_text(x->shape).text,
              shape_text(shape).text);
    return NULL;
  }
  return tensor_from_storage(x->storage, x->dtype, shape, strides, x->offset);
}
