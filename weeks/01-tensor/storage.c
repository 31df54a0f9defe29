/* Storage, and how a shape is laid out in it. The contracts are in forge/storage.h. */
#include "forge/storage.h"

Storage *storage_new(size_t bytes) {
  TODO();
}

int64_t shape_numel(Shape shape) {
  TODO();
}

void shape_strides(Shape shape, int64_t strides[]) {
  TODO();
}
