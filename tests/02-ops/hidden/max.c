/* Exercise "max": the corners. */
#include <math.h>

#include "check_tensor.h"
#include "expected.inc"
#include "forge/ops.h"

Test(max, searches_four_axes_of_negative_numbers,
     .description = "What if no element is above your starting value?") {
  SCOPE;
  Tensor *x = scattered(from_fixture(&reduce_x));
  CHECK_FIXTURE(raw_max(x, 0, false), &amax_first);
  CHECK_FIXTURE(raw_max(x, -3, true), &amax_second_kept);
  CHECK_FIXTURE(raw_max(x, ALL_AXES, false), &amax_all);
  CHECK_FIXTURE(raw_argmax(x, 1, true), &argmax_second_kept);
  CHECK_FIXTURE(raw_argmax(x, 3, false), &argmax_last);
  CHECK_FIXTURE(raw_argmax(x, ALL_AXES, false), &argmax_all);
}

Test(max, ranks_nan_above_everything,
     .description = "Every comparison with NaN is false. Does the first NaN stay the best?") {
  SCOPE;
  Tensor *x = F64(SHAPE(2, 4), 1, NAN, INFINITY, NAN, NAN, 2, 3, 1);
  CHECK_VALUES(raw_argmax(x, 1, false), 1, 0);
  CHECK_TRUE(isnan(value_at(raw_max(x, 1, false), 0)));
  CHECK_TRUE(isnan(value_at(raw_max(x, 1, false), 1)));
}

Test(max, copes_with_minus_infinity,
     .description = "If no element beats your starting value, what is the position?") {
  SCOPE;
  Tensor *x = F64(SHAPE(2, 2), -INFINITY, -INFINITY, -INFINITY, -1e308);
  CHECK_VALUES(raw_max(x, 1, false), -INFINITY, -1e308);
  CHECK_VALUES(raw_argmax(x, 1, false), 0, 1);
}

Test(max, breaks_ties_in_row_major_order,
     .description = "Is \"first\" about the tensor's order, or the storage's?") {
  SCOPE;
  Tensor *x = scattered(F32(SHAPE(3, 2), 0, 7, 7, 7, 7, 0));
  CHECK_TENSOR(raw_argmax(x, ALL_AXES, true), I64(SHAPE(1, 1), 1));
  CHECK_VALUES(raw_argmax(x, 0, false), 1, 0);
}

Test(max, checks_its_arguments, .description = "Does argmax make the same checks as max?") {
  SCOPE;
  CHECK_TENSOR(raw_argmax(F32(SHAPE(), 4), ALL_AXES, false), I64(SHAPE(), 0));
  CHECK_FAILS(raw_argmax(make_range(DTYPE_F32, SHAPE(2, 0)), ALL_AXES, false), ERROR_VALUE,
              "[2, 0]");
  CHECK_FAILS(raw_argmax(F32(SHAPE(1), 4), -2, false), ERROR_INDEX);
  CHECK_FAILS(raw_max(I64(SHAPE(1), 4), 0, false), ERROR_TYPE);
  CHECK_PASSES_ERROR_ON(raw_max(NULL, 0, false));
  CHECK_PASSES_ERROR_ON(raw_argmax(NULL, 0, false));
}

Test(max, finds_a_winner_at_either_end, .description = "Where does your search begin and end?") {
  SCOPE;
  Tensor *x = F64(SHAPE(2, 3), 7, 1, 2, 3, 4, 8);
  CHECK_VALUES(raw_max(x, 1, false), 7, 8);
  CHECK_VALUES(raw_argmax(x, 1, false), 0, 2);
  CHECK_VALUES(raw_argmax(x, ALL_AXES, false), 5);
  CHECK_VALUES(raw_argmax(F64(SHAPE(2, 1), 5, 6), 1, false), 0, 0);
}
