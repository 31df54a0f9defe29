/* Exercise "reshape": unsqueeze, reshape and expand. */
#include "check_tensor.h"
#include "expected.inc"
#include "forge/view.h"

Test(reshape, unsqueezes, .description = "How many places are there for a new axis?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F32, SHAPE(2, 3)));
  CHECK_TENSOR(view_unsqueeze(x, 1), make_range(DTYPE_F32, SHAPE(2, 1, 3)));
  CHECK_TENSOR(view_unsqueeze(x, -1), make_range(DTYPE_F32, SHAPE(2, 3, 1)));
  CHECK_FAILS(view_unsqueeze(x, 3), ERROR_INDEX);
}

Test(reshape, keeps_the_row_major_order, .description = "The strides are new. Is the offset?") {
  SCOPE;
  Tensor *x = shifted(make_range(DTYPE_F32, SHAPE(2, 6)));
  Tensor *view = view_reshape(x, SHAPE(3, 2, 2));
  CHECK_VIEW_OF(view, x);
  CHECK_TENSOR(view, make_range(DTYPE_F32, SHAPE(3, 2, 2)));
}

Test(reshape, works_out_one_size,
     .description = "What if the other sizes do not divide the number of elements?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 6));
  CHECK_TENSOR(view_reshape(x, SHAPE(4, -1)), make_range(DTYPE_F32, SHAPE(4, 3)));
  CHECK_FAILS(view_reshape(x, SHAPE(5, -1)), ERROR_VALUE, "[2, 6]", "[5, -1]");
}

Test(reshape, refuses_what_needs_a_copy,
     .description = "Can one stride walk through elements that are not evenly spaced?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 3));
  CHECK_OK(view_reshape(x, SHAPE(6)));
  CHECK_FAILS(view_reshape(scattered(x), SHAPE(6)), ERROR_VALUE);
}

Test(reshape, expands_without_copying,
     .description = "Which stride makes every position read the same element?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F64, SHAPE(3, 1));
  Tensor *view = view_expand(x, SHAPE(2, 3, 4));
  CHECK_VIEW_OF(view, x);
  CHECK_FIXTURE(view, &expanded);
}

Test(reshape, lines_shapes_up_at_the_end,
     .description = "Which axis of the new shape does the last axis of `x` meet?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(3));
  CHECK_VALUES(view_expand(x, SHAPE(2, 3)), 0, 1, 2, 0, 1, 2);
  CHECK_FAILS(view_expand(x, SHAPE(3, 2)), ERROR_VALUE, "[3]", "[3, 2]");
}
