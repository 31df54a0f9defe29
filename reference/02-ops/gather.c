/* Building a tensor out of rows or whole tensors. The contracts are in forge/ops.h. */
#include <inttypes.h>

#include "forge/kernels.h"
#include "forge/ops.h"

// @solution
static int64_t index_at(const Tensor *indices, int64_t i) {
  const int64_t *first = tensor_data(indices);
  return first[i * indices->strides[0]];
}

// @solution
static bool can_gather(const Tensor *x, const Tensor *indices) {
  if (indices->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "indices must be i64, got %s", dtype_name(indices->dtype));
    return false;
  }
  if (indices->shape.rank != 1 || x->shape.rank == 0) {
    error_set(ERROR_VALUE, "cannot gather rows of %s with indices of shape %s",
              shape_text(x->shape).text, shape_text(indices->shape).text);
    return false;
  }
  for (int64_t i = 0; i < indices->shape.dims[0]; i++) {
    int64_t row = index_at(indices, i);
    if (row < 0 || row >= x->shape.dims[0]) {
      error_set(ERROR_INDEX, "%s has no row %" PRId64, shape_text(x->shape).text, row);
      return false;
    }
  }
  return true;
}

// @exercise
Tensor *raw_gather_rows(const Tensor *x, const Tensor *indices) {
  if (x == NULL || indices == NULL || !can_gather(x, indices)) {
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

// @solution
static bool can_stack(Tensor *const tensors[], int64_t count) {
  if (count < 1) {
    error_set(ERROR_VALUE, "cannot stack %" PRId64 " tensors", count);
    return false;
  }
  for (int64_t i = 0; i < count; i++) {
    if (tensors[i] == NULL) {
      return false;
    }
  }
  for (int64_t i = 1; i < count; i++) {
    if (!shape_equal(tensors[i]->shape, tensors[0]->shape)) {
      error_set(ERROR_VALUE, "cannot stack %s with %s", shape_text(tensors[0]->shape).text,
                shape_text(tensors[i]->shape).text);
      return false;
    }
    if (tensors[i]->dtype != tensors[0]->dtype) {
      error_set(ERROR_TYPE, "cannot stack %s with %s", dtype_name(tensors[0]->dtype),
                dtype_name(tensors[i]->dtype));
      return false;
    }
  }
  return true;
}

// @exercise
Tensor *raw_stack(Tensor *const tensors[], int64_t count, int axis) {
  if (!can_stack(tensors, count)) {
    return NULL;
  }
  const Tensor *layer = view_unsqueeze(tensors[0], axis);
  if (layer == NULL || !axis_resolve(&axis, layer->shape.rank)) {
    return NULL;
  }
  Shape shape = layer->shape;
  shape.dims[axis] = count;
  Tensor *out = tensor_empty(shape, layer->dtype);
  for (int64_t i = 0; i < count; i++) {
    SCOPE;
    raw_copy_into(view_select(out, axis, i), tensors[i]);
  }
  return out;
}
