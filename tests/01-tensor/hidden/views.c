/* Exercise "views": the corners. */
#include "check_tensor.h"
#include "expected.inc"
#include "forge/view.h"

Test(views, leaves_the_gradient_behind,
     .description = "Which members of `x` should a view not inherit?") {
  SCOPE;
  Tensor *x = trainable(make_range(DTYPE_F32, SHAPE(2, 2)));
  x->grad = object_retain(make_copy(x));
  x->node = object_retain(object_new(sizeof(Object), NULL));
  Tensor *views[] = {view_alias(x),
                     view_transpose(x, 0, 0),
                     view_permute(x, (int[]){0, 1}),
                     view_slice(x, 0, 0, 2, 1),
                     view_select(x, 0, 0),
                     view_flip(x, 0)};
  for (int i = 0; i < 6; i++) {
    CHECK_VIEW_OF(views[i], x);
    CHECK_FALSE(views[i]->requires_grad);
    CHECK_NULL(views[i]->grad);
    CHECK_NULL(views[i]->node);
  }
}

Test(views, transposes_without_touching_its_input,
     .description = "Are you changing the view, or the tensor that you were given?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F64, SHAPE(3, 4, 5)));
  CHECK_FIXTURE(view_transpose(x, -1, 0), &transposed);
  CHECK_TENSOR(view_transpose(x, 1, -2), make_range(DTYPE_F64, SHAPE(3, 4, 5)));
  CHECK_TENSOR(x, make_range(DTYPE_F64, SHAPE(3, 4, 5)));
  CHECK_FAILS(view_transpose(x, -4, 0), ERROR_INDEX);
}

Test(views, permutes_with_negative_axes,
     .description = "Can two different numbers name the same axis?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F64, SHAPE(2, 1, 3, 2, 1, 2)));
  CHECK_FIXTURE(view_permute(x, (int[]){3, 5, 0, 1, -4, 4}), &permuted);
  CHECK_FAILS(view_permute(x, (int[]){3, 5, 0, 1, -1, 4}), ERROR_VALUE);
  CHECK_FAILS(view_permute(x, (int[]){3, 5, 0, 1, 6, 4}), ERROR_INDEX);
  CHECK_VALUES(view_permute(shifted(F32(SHAPE(), 4)), (int[]){0}), 4);
}

Test(views, slices_a_slice,
     .description = "Should a slice replace the offset and stride, or build on them?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F64, SHAPE(3, 4, 5)));
  CHECK_FIXTURE(view_slice(view_slice(x, 2, 1, 5, 1), -1, 1, 4, 2), &sliced_twice);
  CHECK_FIXTURE(view_flip(view_flip(view_slice(x, 1, 1, 4, 2), 1), 2), &flipped_slice);
}

Test(views, clamps_slices_like_python,
     .description = "What does Python do with bounds beyond either end?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_I64, SHAPE(5));
  CHECK_VALUES(view_slice(x, 0, -100, -2, 1), 0, 1, 2);
  CHECK_VALUES(view_slice(x, 0, 1, INT64_MAX, 3), 1, 4);
  CHECK_VALUES(view_slice(x, 0, 2, 5, 1000), 2);
  CHECK_SHAPE(view_slice(x, 0, 9, 12, 1), SHAPE(0));
  CHECK_SHAPE(view_slice(x, 0, 3, 3, 2), SHAPE(0));
  CHECK_SHAPE(view_slice(x, 0, 0, -9, 1), SHAPE(0));
  CHECK_FAILS(view_slice(x, 0, 4, 0, -1), ERROR_VALUE);
  CHECK_FAILS(view_slice(x, 1, 0, 1, 1), ERROR_INDEX);
}

Test(views, selects_down_to_a_scalar,
     .description = "What happens to the axes after the one that you drop?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F64, SHAPE(3, 4, 5)));
  CHECK_FIXTURE(view_select(x, 1, -2), &selected);
  Tensor *scalar = view_select(view_select(view_select(x, 0, 2), -1, 3), 0, 1);
  CHECK_TENSOR(scalar, F64(SHAPE(), 48));
  CHECK_FAILS(view_select(scalar, 0, 0), ERROR_INDEX);
  CHECK_FAILS(view_select(x, 1, -5), ERROR_INDEX, "[3, 4, 5]");
  CHECK_VALUES(view_select(make_range(DTYPE_F32, SHAPE(3, 2)), 0, -3), 0, 1);
}

Test(views, handles_empty_tensors, .description = "Does an axis of size 0 have a last position?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 0));
  CHECK_SHAPE(view_flip(x, 1), SHAPE(2, 0));
  CHECK_SHAPE(view_slice(x, 1, 0, 3, 2), SHAPE(2, 0));
  CHECK_SHAPE(view_select(x, 0, 1), SHAPE(0));
  CHECK_FAILS(view_select(x, 1, 0), ERROR_INDEX);
  CHECK_FAILS(view_flip(x, 2), ERROR_INDEX);
}

Test(views, passes_errors_on,
     .description = "Does every view check for NULL before it looks at `x`?") {
  SCOPE;
  CHECK_OK(view_alias(F32(SHAPE(1), 1)));
  CHECK_PASSES_ERROR_ON(view_alias(NULL));
  CHECK_PASSES_ERROR_ON(view_transpose(NULL, 0, 1));
  CHECK_PASSES_ERROR_ON(view_permute(NULL, (int[]){0}));
  CHECK_PASSES_ERROR_ON(view_slice(NULL, 0, 0, 1, 1));
  CHECK_PASSES_ERROR_ON(view_select(NULL, 0, 0));
}

Test(views, takes_zero_as_a_bound, .description = "Which end does a bound of 0 count from?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_I64, SHAPE(5));
  CHECK_VALUES(view_slice(x, 0, 0, 2, 1), 0, 1);
  CHECK_VALUES(view_slice(x, 0, -5, 5, 2), 0, 2, 4);
  CHECK_SHAPE(view_slice(x, 0, 1, 0, 1), SHAPE(0));
  CHECK_VALUES(view_select(make_range(DTYPE_F32, SHAPE(2, 3)), 1, 0), 0, 3);
}
