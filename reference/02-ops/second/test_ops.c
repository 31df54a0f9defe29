/* Tests for week 2: the corners of the contracts that the public tests leave out. */
#include <math.h>

#include "check_tensor.h"
#include "forge/ops.h"

Test(my_ops, negating_twice_changes_nothing) {
  SCOPE;
  Tensor *x = make_random(DTYPE_F64, SHAPE(2, 3), 1);
  CHECK_TENSOR(raw_neg(raw_neg(x)), x);
}

Test(my_ops, null_passes_the_error_on) {
  SCOPE;
  Tensor *x = F64(SHAPE(1, 1), 1);
  CHECK_PASSES_ERROR_ON(raw_exp(NULL));
  CHECK_PASSES_ERROR_ON(raw_add(x, NULL));
  CHECK_PASSES_ERROR_ON(raw_add_into(NULL, x));
  CHECK_PASSES_ERROR_ON(raw_sum(NULL, 0, false));
  CHECK_PASSES_ERROR_ON(raw_matmul(NULL, x));
  CHECK_PASSES_ERROR_ON(raw_gather_rows(x, NULL));
  CHECK_PASSES_ERROR_ON(raw_stack((Tensor *[]){x, NULL}, 2, 0));
}

Test(my_ops, adding_in_place_reads_before_it_writes) {
  SCOPE;
  Tensor *x = F64(SHAPE(3), 1, 2, 4);
  CHECK_OK(raw_add_into(x, view_flip(x, 0)));
  CHECK_VALUES(x, 5, 4, 5);
  CHECK_FAILS(raw_add_into(x, F64(SHAPE(2), 1, 2)), ERROR_VALUE, "[2]", "[3]");
}

Test(my_ops, a_result_may_be_too_large) {
  SCOPE;
  Tensor *column = view_expand(F32(SHAPE(), 1), SHAPE(INT64_C(1) << 40, 1));
  CHECK_FAILS(raw_add(column, view_transpose(column, 0, 1)), ERROR_VALUE);
  CHECK_FAILS(raw_matmul(column, view_transpose(column, 0, 1)), ERROR_VALUE);
}

Test(my_ops, reducing_no_elements) {
  SCOPE;
  Tensor *empty = make_range(DTYPE_F32, SHAPE(2, 0));
  CHECK_VALUES(raw_sum(empty, 1, false), 0, 0);
  CHECK_TRUE(isnan(value_at(raw_mean(empty, ALL_AXES, false), 0)));
  CHECK_SHAPE(raw_max(empty, 0, false), SHAPE(0));
  CHECK_FAILS(raw_argmax(empty, 1, false), ERROR_VALUE, "[2, 0]");
}

Test(my_ops, the_first_maximum_wins_and_nan_beats_all) {
  SCOPE;
  Tensor *x = scattered(F64(SHAPE(3, 3), -2, -1, -1, 5, NAN, NAN, -INFINITY, -INFINITY, -INFINITY));
  CHECK_VALUES(raw_argmax(x, -1, false), 1, 1, 0);
  CHECK_VALUES(raw_argmax(x, ALL_AXES, true), 4);
}

Test(my_ops, transposing_a_product_reverses_it) {
  SCOPE;
  Tensor *a = make_random(DTYPE_F64, SHAPE(4, 1, 2, 3), 1);
  Tensor *b = make_random(DTYPE_F64, SHAPE(6, 3, 5), 2);
  CHECK_TENSOR(raw_matmul(view_transpose(b, -1, -2), view_transpose(a, -1, -2)),
               view_transpose(raw_matmul(a, b), -1, -2));
  CHECK_FAILS(raw_matmul(a, make_range(DTYPE_F64, SHAPE(3))), ERROR_VALUE, "[4, 1, 2, 3]", "[3]");
}

Test(my_ops, bad_gathers_and_stacks_are_refused) {
  SCOPE;
  Tensor *x = F64(SHAPE(2), 1, 2);
  CHECK_FAILS(raw_gather_rows(x, x), ERROR_TYPE);
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(), 0)), ERROR_VALUE);
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(1), -1)), ERROR_INDEX, "-1");
  CHECK_FAILS(raw_stack(&x, 0, 0), ERROR_VALUE);
  CHECK_FAILS(raw_stack(&x, 1, 2), ERROR_INDEX);
  CHECK_FAILS(raw_stack((Tensor *[]){x, F32(SHAPE(2), 1, 2)}, 2, 0), ERROR_TYPE);
}
