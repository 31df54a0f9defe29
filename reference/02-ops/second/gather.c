/* Building a tensor out of rows or whole tensors. The contracts are in forge/ops.h. */
#include <inttypes.h>

#include "forge/kernels.h"
#include "forge/ops.h"

/* Not through a double, which would round a large index. */
static int64_t index_at(const Tensor *indices, int64_t position) {
  const int64_t *data = tensor_data(indices);
  return data[position * indices->strides[0]];
}

static bool require_indices_below(const Tensor *indices, int64_t row_count) {
  for (int64_t i = 0; i < indices->shape.dims[0]; i++) {
    int64_t index = index_at(indices, i);
    if (index < 0 || index >= row_count) {
      error_set(ERROR_INDEX, "index %" PRId64 " is out of range for %" PRId64 " rows", index,
                row_count);
      return false;
    }
  }
  return true;
}

static bool require_gatherable(const Tensor *x, const Tensor *indices) {
  if (x == NULL || indices == NULL) {
    return false;
  }
  if (indices->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "indices must be i64, got %s", dtype_name(indices->dtype));
    return false;
  }
  if (indices->shape.rank != 1 || x->shape.rank == 0) {
    error_set(ERROR_VALUE, "cannot gather rows of %s with indices of shape %s",
              shape_text(x->shape).text, shape_text(indices->shape).text);
    return false;
  }
  return require_indices_below(indices, x->shape.dims[0]);
}

Tensor *raw_gather_rows(const Tensor *x, const Tensor *indices) {
  if (!require_gatherable(x, indices)) {
    return NULL;
  }
  Shape shape = x->shape;
  shape.dims[0] = indices->shape.dims[0];
  Tensor *out = tensor_empty(shape, x->dtype);
  if (out == NULL || try_gather_kernel(out, x, indices)) {
    return out;
  }
  for (int64_t i = 0; i < shape.dims[0]; i++) {
    SCOPE;
    raw_copy_into(view_select(out, 0, i), view_select(x, 0, index_at(indices, i)));
  }
  return out;
}

static bool require_alike(const Tensor *first, const Tensor *other) {
  if (!shape_equal(first->shape, other->shape)) {
    error_set(ERROR_VALUE, "cannot stack %s with %s", shape_text(first->shape).text,
              shape_text(other->shape).text);
    return false;
  }
  if (first->dtype != other->dtype) {
    error_set(ERROR_TYPE, "cannot stack %s with %s", dtype_name(first->dtype),
              dtype_name(other->dtype));
    return false;
  }
  return true;
}

static bool require_stackable(Tensor *const tensors[], int64_t count) {
  if (count < 1) {
    error_set(ERROR_VALUE, "cannot stack %" PRId64 " tensors", count);
    return false;
  }
  // A NULL anywhere comes first, so that no other complaint replaces the error behind it.
  for (int64_t i = 0; i < count; i++) {
    if (tensors[i] == NULL) {
      return false;
    }
  }
  for (int64_t i = 1; i < count; i++) {
    if (!require_alike(tensors[0], tensors[i])) {
      return false;
    }
  }
  return true;
}

Tensor *raw_stack(Tensor *const tensors[], int64_t count, int axis) {
  if (!require_stackable(tensors, count)) {
    return NULL;
  }
  // Unsqueezing checks the rank and the axis, and puts the new axis in its place.
  const Tensor *layer = view_unsqueeze(tensors[0], axis);
  if (layer == NULL) {
    return NULL;
  }
  Shape shape = layer->shape;
  shape.dims[axis < 0 ? axis + shape.rank : axis] = count;
  Tensor *out = tensor_empty(shape, layer->dtype);
  if (out == NULL) {
    return NULL;
  }
  for (int64_t i = 0; i < count; i++) {
    SCOPE;
    raw_copy_into(view_select(out, axis, i), tensors[i]);
  }
  return out;
}
