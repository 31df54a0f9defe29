/* Exercise "create": tensor_from_storage and tensor_empty. */
#include "check_tensor.h"

Test(create, looks_at_a_storage,
     .description = "Are the dtype, shape, strides and offset all kept?") {
  SCOPE;
  Tensor *base = make_range(DTYPE_F32, SHAPE(12));
  Tensor *tensor = tensor_from_storage(base->storage, DTYPE_F32, SHAPE(2, 3), (int64_t[]){1, 4}, 2);
  CHECK_VIEW_OF(tensor, base);
  CHECK_TENSOR(tensor, F32(SHAPE(2, 3), 2, 6, 10, 3, 7, 11));
}

Test(create, holds_one_reference_to_its_storage,
     .description = "Whoever stores a pointer retains it. Who lets go of it?") {
  SCOPE;
  Storage *storage = make_range(DTYPE_F64, SHAPE(4))->storage;
  int64_t before = storage->object.refs;
  {
    SCOPE;
    CHECK_OK(tensor_from_storage(storage, DTYPE_F64, SHAPE(4), (int64_t[]){1}, 0));
    CHECK_REFS(storage, before + 1);
  }
  CHECK_REFS(storage, before);
}

Test(create, starts_without_a_gradient,
     .description = "object_new does not clear anything. Did you set every member?") {
  SCOPE;
  Tensor *tensor = tensor_empty(SHAPE(2), DTYPE_F32);
  CHECK_OK(tensor);
  CHECK_FALSE(tensor->requires_grad);
  CHECK_NULL(tensor->grad);
  CHECK_NULL(tensor->node);
  CHECK_INT(tensor->mark, 0);
  CHECK_NULL(tensor->pending_grad);
}

Test(create, sizes_the_storage_in_bytes,
     .description = "Does storage_new count elements or bytes?") {
  SCOPE;
  Tensor *tensor = tensor_empty(SHAPE(2, 3, 4), DTYPE_F32);
  CHECK_SHAPE(tensor, SHAPE(2, 3, 4));
  CHECK_DTYPE(tensor, DTYPE_F32);
  CHECK_INT(tensor->storage->bytes, 96);
  CHECK_INT(tensor->offset, 0);
  CHECK_CONTIGUOUS(tensor);
}

Test(create, reports_failures,
     .description = "What happens when shape_numel fails, or the storage is NULL?") {
  SCOPE;
  CHECK_OK(tensor_empty(SHAPE(2, 1), DTYPE_F32));
  CHECK_FAILS(tensor_empty(SHAPE(2, -1), DTYPE_F32), ERROR_VALUE, "[2, -1]");
  CHECK_PASSES_ERROR_ON(tensor_from_storage(NULL, DTYPE_F32, SHAPE(1), (int64_t[]){1}, 0));
}
