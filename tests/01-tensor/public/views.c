/* Exercise "views": alias, transpose, permute, slice, select and flip. */
#include "check_tensor.h"
#include "expected.inc"
#include "forge/view.h"

Test(views, outlives_its_base,
     .description = "Who keeps the storage alive once the base has gone?") {
  SCOPE;
  Tensor *view;
  {
    SCOPE;
    Tensor *base = scattered(F32(SHAPE(3), 1, 2, 3));
    view = scope_export(view_alias(base));
    CHECK_VIEW_OF(view, base);
  }
  CHECK_REFS(view->storage, 1);
  CHECK_VALUES(view, 1, 2, 3);
}

Test(views, transposes, .description = "When two axes trade sizes, what else must they trade?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 3));
  Tensor *view = view_transpose(x, 0, 1);
  CHECK_VIEW_OF(view, x);
  CHECK_TENSOR(view, F32(SHAPE(3, 2), 0, 3, 1, 4, 2, 5));
  CHECK_FAILS(view_transpose(x, 0, 2), ERROR_INDEX);
}

Test(views, permutes,
     .description = "Does order[i] say where axis i goes, or where it comes from?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F64, SHAPE(2, 3, 4));
  CHECK_FIXTURE(view_permute(x, (int[]){2, 0, 1}), &permuted);
  CHECK_FAILS(view_permute(x, (int[]){2, 0, 2}), ERROR_VALUE);
}

Test(views, slices, .description = "How many of start, start + step, ... lie below stop?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(7));
  CHECK_VALUES(view_slice(x, 0, 1, 6, 2), 1, 3, 5);
  CHECK_VALUES(view_slice(x, 0, -3, 100, 1), 4, 5, 6);
  CHECK_SHAPE(view_slice(x, 0, 5, 2, 1), SHAPE(0));
  CHECK_FAILS(view_slice(x, 0, 1, 6, 0), ERROR_VALUE);
}

Test(views, selects,
     .description = "Which member of the tensor records the position that you chose?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 3));
  CHECK_TENSOR(view_select(x, 0, 1), F32(SHAPE(3), 3, 4, 5));
  CHECK_TENSOR(view_select(x, 1, -1), F32(SHAPE(2), 2, 5));
  CHECK_FAILS(view_select(x, 0, 2), ERROR_INDEX, "[2, 3]");
}

Test(views, flips, .description = "Where does a flipped axis start, and which way does it go?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 3));
  Tensor *view = view_flip(x, -1);
  CHECK_VIEW_OF(view, x);
  CHECK_VALUES(view, 2, 1, 0, 5, 4, 3);
  CHECK_PASSES_ERROR_ON(view_flip(NULL, 0));
}

Test(views, views_a_view,
     .description = "The input may already have an offset and odd strides. Do you build on them?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F64, SHAPE(2, 3, 4));
  Tensor *flipped = view_flip(view_slice(x, 2, 1, 4, 1), 1);
  Tensor *view = view_select(view_transpose(flipped, 0, 2), 0, 1);
  CHECK_VIEW_OF(view, x);
  CHECK_FIXTURE(view, &chained);
}
