/* Making tensors and reaching their elements. The contracts are in forge/tensor.h. */
#include "forge/tensor.h"

#include <inttypes.h>
#include <math.h>

// @solution
static void tensor_destroy(void *object) {
  Tensor *tensor = object;
  object_release(tensor->storage);
  object_release(tensor->grad);
  object_release(tensor->node);
}

// @exercise
Tensor *tensor_from_storage(Storage *storage, DType dtype, Shape shape, const int64_t strides[],
                            int64_t offset) {
  if (storage == NULL) {
    return NULL;
  }
  Tensor *tensor = object_new(sizeof *tensor, tensor_destroy);
  tensor->storage = object_retain(storage);
  tensor->dtype = dtype;
  tensor->shape = shape;
  for (int axis = 0; axis < MAX_RANK; axis++) {
    tensor->strides[axis] = axis < shape.rank ? strides[axis] : 0;
  }
  tensor->offset = offset;
  tensor->requires_grad = false;
  tensor->grad = NULL;
  tensor->node = NULL;
  tensor->mark = 0;
  tensor->pending_grad = NULL;
  return tensor;
}

// @exercise
Tensor *tensor_empty(Shape shape, DType dtype) {
  int64_t count = shape_numel(shape);
  if (count < 0) {
    return NULL;
  }
  int64_t strides[MAX_RANK] = {0};
  shape_strides(shape, strides);
  return tensor_from_storage(storage_new(count * dtype_size(dtype)), dtype, shape, strides, 0);
}

// @exercise
int64_t tensor_numel(const Tensor *tensor) {
  return shape_numel(tensor->shape);
}

// @exercise
void *tensor_data(const Tensor *tensor) {
  return (char *)tensor->storage->data + tensor->offset * dtype_size(tensor->dtype);
}

// @exercise
bool tensor_is_contiguous(const Tensor *tensor) {
  int64_t packed[MAX_RANK];
  shape_strides(tensor->shape, packed);
  for (int axis = 0; axis < tensor->shape.rank; axis++) {
    if (tensor->shape.dims[axis] != 1 && tensor->strides[axis] != packed[axis]) {
      return tensor_numel(tensor) == 0;
    }
  }
  return true;
}

// @solution
/* The number in the storage of the element at `index`, or -1 on failure. */
static int64_t locate(const Tensor *tensor, const int64_t index[]) {
  if (tensor == NULL) {
    return -1;
  }
  int64_t position = tensor->offset;
  for (int axis = 0; axis < tensor->shape.rank; axis++) {
    int64_t size = tensor->shape.dims[axis];
    int64_t entry = index[axis] < 0 ? index[axis] + size : index[axis];
    if (entry < 0 || entry >= size) {
      error_set(ERROR_INDEX, "index %" PRId64 " is out of range for axis %d of %s", index[axis],
                axis, shape_text(tensor->shape).text);
      return -1;
    }
    position += entry * tensor->strides[axis];
  }
  return position;
}

// @exercise
double tensor_get(const Tensor *tensor, const int64_t index[]) {
  int64_t position = locate(tensor, index);
  return position < 0 ? NAN : element_get(tensor->dtype, tensor->storage->data, position);
}

// @exercise
bool tensor_set(Tensor *tensor, const int64_t index[], double value) {
  int64_t position = locate(tensor, index);
  if (position < 0) {
    return false;
  }
  element_set(tensor->dtype, tensor->storage->data, position, value);
  return true;
}

// @exercise
double tensor_item(const Tensor *tensor) {
  if (tensor == NULL) {
    return NAN;
  }
  if (tensor_numel(tensor) != 1) {
    error_set(ERROR_VALUE, "expected one element, got shape %s", shape_text(tensor->shape).text);
    return NAN;
  }
  return element_get(tensor->dtype, tensor_data(tensor), 0);
}
