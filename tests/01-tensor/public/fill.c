/* Exercise "fill": tensors with values in them. */
#include "check_tensor.h"

Test(fill, fills_only_its_own_elements,
     .description = "Are the elements of a view next to each other?") {
  SCOPE;
  Tensor *base = make_range(DTYPE_F32, SHAPE(2, 3));
  CHECK_OK(raw_fill(make_view(base, SHAPE(2), (int64_t[]){3}, 1), 9));
  CHECK_VALUES(base, 0, 9, 2, 3, 9, 5);
}

Test(fill, makes_constant_tensors,
     .description = "Is every element written, in the dtype that was asked for?") {
  SCOPE;
  CHECK_TENSOR(tensor_full(SHAPE(2, 2), DTYPE_F32, 1.5), F32(SHAPE(2, 2), 1.5, 1.5, 1.5, 1.5));
  CHECK_TENSOR(tensor_zeros(SHAPE(3), DTYPE_I64), I64(SHAPE(3), 0, 0, 0));
  CHECK_FAILS(tensor_zeros(SHAPE(-3), DTYPE_I64), ERROR_VALUE, "[-3]");
}

Test(fill, converts_values, .description = "The values are doubles. Are the elements?") {
  SCOPE;
  const double values[] = {1.5, -2.5, 3, 4, 5, 6};
  CHECK_TENSOR(tensor_from_values(SHAPE(2, 3), DTYPE_F32, values),
               F32(SHAPE(2, 3), 1.5, -2.5, 3, 4, 5, 6));
  CHECK_TENSOR(tensor_from_values(SHAPE(2), DTYPE_I64, values), I64(SHAPE(2), 1, -2));
}

Test(fill, draws_uniform_values,
     .description = "Where should a draw of 0 land, and where a draw of 1?") {
  SCOPE;
  Random random = random_seeded(7);
  Random twin = random;
  Tensor *tensor = tensor_uniform(SHAPE(2, 3), DTYPE_F64, -2, 6, &random);
  CHECK_SHAPE(tensor, SHAPE(2, 3));
  for (int i = 0; i < 6; i++) {
    CHECK_NEAR((value_at(tensor, i) + 2) / 8, random_uniform(&twin), 1e-12);
  }
  CHECK_FAILS(tensor_uniform(SHAPE(2, 3), DTYPE_I64, -2, 6, &random), ERROR_TYPE);
}
