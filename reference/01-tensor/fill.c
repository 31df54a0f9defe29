/* Tensors with values in them. The contracts are in forge/tensor.h. */
#include "forge/iterator.h"
#include "forge/tensor.h"

// @exercise
bool raw_fill(Tensor *tensor, double value) {
  if (tensor == NULL) {
    return false;
  }
  Iterator it = ITERATOR(tensor);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, value);
    }
  }
  return true;
}

// @exercise
Tensor *tensor_full(Shape shape, DType dtype, double value) {
  Tensor *tensor = tensor_empty(shape, dtype);
  return raw_fill(tensor, value) ? tensor : NULL;
}

// @exercise
Tensor *tensor_zeros(Shape shape, DType dtype) {
  return tensor_full(shape, dtype, 0);
}

// @exercise
Tensor *tensor_from_values(Shape shape, DType dtype, const double values[]) {
  Tensor *tensor = tensor_empty(shape, dtype);
  if (tensor == NULL) {
    return NULL;
  }
  int64_t count = tensor_numel(tensor);
  for (int64_t i = 0; i < count; i++) {
    element_set(dtype, tensor->storage->data, i, values[i]);
  }
  return tensor;
}

// @solution
static Tensor *draw_tensor(Shape shape, DType dtype, double shift, double scale,
                           double (*draw)(Random *), Random *random) {
  if (!dtype_is_float(dtype)) {
    error_set(ERROR_TYPE, "a random tensor needs a float type, got %s", dtype_name(dtype));
    return NULL;
  }
  Tensor *tensor = tensor_empty(shape, dtype);
  if (tensor == NULL) {
    return NULL;
  }
  int64_t count = tensor_numel(tensor);
  for (int64_t i = 0; i < count; i++) {
    element_set(dtype, tensor->storage->data, i, shift + scale * draw(random));
  }
  return tensor;
}

// @exercise
Tensor *tensor_uniform(Shape shape, DType dtype, double low, double high, Random *random) {
  return draw_tensor(shape, dtype, low, high - low, random_uniform, random);
}

// @exercise
Tensor *tensor_normal(Shape shape, DType dtype, double mean, double std, Random *random) {
  return draw_tensor(shape, dtype, mean, std, random_normal, random);
}
