/* Exercise "elements": from an index to an element. */
#include <math.h>

#include "check_tensor.h"

Test(elements, finds_the_first_element,
     .description = "The offset counts elements. What does pointer arithmetic count?") {
  SCOPE;
  Tensor *tensor = shifted(make_range(DTYPE_F32, SHAPE(2, 3)));
  CHECK_INT(tensor_numel(tensor), 6);
  CHECK_SAME(tensor_data(tensor), address_at(tensor, 0));
}

Test(elements, knows_when_it_is_contiguous,
     .description = "Which strides would a packed tensor of this shape have?") {
  SCOPE;
  Tensor *base = make_range(DTYPE_F32, SHAPE(3, 4));
  CHECK_TRUE(tensor_is_contiguous(base));
  CHECK_TRUE(tensor_is_contiguous(make_view(base, SHAPE(2, 4), (int64_t[]){4, 1}, 4)));
  CHECK_FALSE(tensor_is_contiguous(make_view(base, SHAPE(4, 3), (int64_t[]){1, 4}, 0)));
  CHECK_FALSE(tensor_is_contiguous(make_view(base, SHAPE(3, 2), (int64_t[]){4, 1}, 0)));
}

Test(elements, gets_by_strides_and_offset,
     .description = "Does your formula use the tensor's own strides and its offset?") {
  SCOPE;
  Tensor *tensor = scattered(F64(SHAPE(2, 3), 10, 11, 12, 13, 14, 15));
  CHECK_NEAR(tensor_get(tensor, (int64_t[]){0, 1}), 11, 0);
  CHECK_NEAR(tensor_get(tensor, (int64_t[]){1, 2}), 15, 0);
  CHECK_NEAR(tensor_get(tensor, (int64_t[]){-1, -3}), 13, 0);
}

Test(elements, sets_one_element,
     .description = "Does tensor_set find its element the way tensor_get does?") {
  SCOPE;
  Tensor *tensor = scattered(make_range(DTYPE_F32, SHAPE(2, 3)));
  CHECK_OK(tensor_set(tensor, (int64_t[]){1, 0}, 2.5));
  CHECK_VALUES(tensor, 0, 1, 2, 2.5, 4, 5);
}

Test(elements, checks_each_index,
     .description = "An index can be out of range and still land inside the storage.") {
  SCOPE;
  Tensor *tensor = make_range(DTYPE_F32, SHAPE(2, 3));
  CHECK_NEAR(tensor_get(tensor, (int64_t[]){0, 2}), 2, 0);
  CHECK_FAILS(!isnan(tensor_get(tensor, (int64_t[]){0, 3})), ERROR_INDEX, "[2, 3]");
  CHECK_FAILS(tensor_set(tensor, (int64_t[]){2, 0}, 9), ERROR_INDEX, "[2, 3]");
}

Test(elements, item_needs_one_element,
     .description = "Does the rank matter to tensor_item, or only the count?") {
  SCOPE;
  CHECK_NEAR(tensor_item(F64(SHAPE(1, 1), 2.5)), 2.5, 0);
  CHECK_FAILS(!isnan(tensor_item(F64(SHAPE(2), 1, 2))), ERROR_VALUE, "[2]");
  CHECK_PASSES_ERROR_ON(!isnan(tensor_item(NULL)));
}
