/* Making tensors and reaching their elements. The contracts are in forge/tensor.h. */
#include "forge/tensor.h"

#include <inttypes.h>
#include <math.h>

Tensor *tensor_from_storage(Storage *storage, DType dtype, Shape shape, const int64_t strides[],
                            int64_t offset) {
  TODO();
}

Tensor *tensor_empty(Shape shape, DType dtype) {
  TODO();
}

int64_t tensor_numel(const Tensor *tensor) {
  TODO();
}

void *tensor_data(const Tensor *tensor) {
  TODO();
}

bool tensor_is_contiguous(const Tensor *tensor) {
  TODO();
}

double tensor_get(const Tensor *tensor, const int64_t index[]) {
  TODO();
}

bool tensor_set(Tensor *tensor, const int64_t index[], double value) {
  TODO();
}

double tensor_item(const Tensor *tensor) {
  TODO();
}
