/* Exercise "elements": the corners. */
#include <math.h>

#include "check_tensor.h"

Test(elements, ignores_strides_that_are_never_taken,
     .description = "When does the stride of an axis make no difference?") {
  SCOPE;
  Tensor *base = make_range(DTYPE_F64, SHAPE(12));
  CHECK_TRUE(tensor_is_contiguous(make_view(base, SHAPE(2, 1, 3), (int64_t[]){3, 99, 1}, 1)));
  CHECK_TRUE(tensor_is_contiguous(make_view(base, SHAPE(2, 0, 3), (int64_t[]){5, 7, 2}, 0)));
  CHECK_TRUE(tensor_is_contiguous(make_view(base, SHAPE(), NULL, 3)));
  CHECK_FALSE(tensor_is_contiguous(make_view(base, SHAPE(3), (int64_t[]){-1}, 5)));
  CHECK_FALSE(tensor_is_contiguous(make_view(base, SHAPE(2, 3), (int64_t[]){0, 1}, 0)));
}

Test(elements, reads_a_scalar_at_its_offset,
     .description = "A scalar has no strides. Does it have an offset?") {
  SCOPE;
  Tensor *scalar = make_view(make_range(DTYPE_I64, SHAPE(9)), SHAPE(), NULL, 6);
  CHECK_INT(tensor_numel(scalar), 1);
  CHECK_SAME(tensor_data(scalar), address_at(scalar, 0));
  CHECK_NEAR(tensor_item(scalar), 6, 0);
  CHECK_OK(tensor_set(scalar, NULL, -3.9));
  CHECK_NEAR(tensor_get(scalar, NULL), -3, 0);
}

Test(elements, counts_elements_not_storage,
     .description = "Can a tensor have more, or fewer, elements than its storage?") {
  SCOPE;
  Tensor *base = F32(SHAPE(2), 8, 9);
  CHECK_INT(tensor_numel(make_view(base, SHAPE(1 << 20, 1 << 20), (int64_t[]){0, 0}, 0)),
            1LL << 40);
  Tensor *empty = make_view(base, SHAPE(1, 0), (int64_t[]){1, 1}, 0);
  CHECK_INT(tensor_numel(empty), 0);
  CHECK_FAILS(!isnan(tensor_item(empty)), ERROR_VALUE, "[1, 0]");
  CHECK_FAILS(!isnan(tensor_get(empty, (int64_t[]){0, 0})), ERROR_INDEX);
}

Test(elements, counts_from_the_end_only_once,
     .description = "What is the most negative index that an axis allows?") {
  SCOPE;
  Tensor *tensor = scattered(make_range(DTYPE_F64, SHAPE(2, 3, 4)));
  CHECK_NEAR(tensor_get(tensor, (int64_t[]){-1, -3, -1}), 15, 0);
  CHECK_NEAR(tensor_get(F32(SHAPE(2), 8, 9), (int64_t[]){-2}), 8, 0);
  CHECK_FAILS(!isnan(tensor_get(tensor, (int64_t[]){1, -4, 0})), ERROR_INDEX, "[2, 3, 4]");
  CHECK_FAILS(tensor_set(tensor, (int64_t[]){1, 1, -5}, 99), ERROR_INDEX, "[2, 3, 4]");
  CHECK_TENSOR(tensor, make_range(DTYPE_F64, SHAPE(2, 3, 4)));
}

Test(elements, passes_errors_on, .description = "What should get and set do with a NULL tensor?") {
  SCOPE;
  CHECK_OK(tensor_set(F32(SHAPE(1), 0), (int64_t[]){0}, 1));
  CHECK_PASSES_ERROR_ON(tensor_set(NULL, (int64_t[]){0}, 1));
  CHECK_PASSES_ERROR_ON(!isnan(tensor_get(NULL, (int64_t[]){0})));
}
