/* More tests of the rules for the views. */
#include "check_example.h"
#include "expected.inc"
#include "forge/gradients.h"

static Tensor *overlapping_slices(Tensor *const inputs[], void *context) {
  (void)context;
  return tensor_mul(tensor_slice(inputs[0], -1, 0, 3, 1), tensor_slice(inputs[0], -1, 1, 4, 1));
}

Test(views, permute_takes_negative_axes,
     .description = "Do you use an axis as an array index while it is still negative?") {
  SCOPE;
  Tensor *x = example_input(&permute_example, 0);
  CHECK_EXAMPLE(tensor_permute(x, (int[]){-1, 0, -2, 1}), &permute_example, x);
}

Test(views, permute_keeps_its_own_order,
     .description = "Does the node point at an array that belongs to the caller?") {
  SCOPE;
  Tensor *x = example_input(&cube_example, 0);
  int order[] = {2, 0, 1};
  Tensor *y = tensor_permute(x, order);
  order[0] = 0;
  order[1] = 2;
  CHECK_EXAMPLE(y, &cube_example, x);
}

Test(views, slice_clamps_its_bounds,
     .description = "Does backward pick the same positions as forward did?") {
  SCOPE;
  Tensor *x = example_input(&slice_example, 0);
  CHECK_EXAMPLE(tensor_slice(x, 0, -6, 100, 3), &slice_example, x);
}

Test(views, a_chain_takes_negative_axes,
     .description = "Negative axes and indices count from the end, in backward too.") {
  SCOPE;
  Tensor *x = example_input(&views_example, 0);
  CHECK_EXAMPLE(tensor_select(tensor_flip(tensor_transpose(x, -1, 0), -2), -1, -2), &views_example,
                x);
}

Test(views, agrees_with_finite_differences, .description = "Two views may show the same element.") {
  SCOPE;
  CHECK_VALUES(overlapping_slices((Tensor *[]){F64(SHAPE(4), 1, 2, 3, 4)}, NULL), 2, 6, 12);
  CHECK_GRADIENTS(overlapping_slices, NULL, scattered(make_random(DTYPE_F64, SHAPE(2, 4), 3)));
}

Test(views, empty_views_and_scalars_have_gradients,
     .description = "What if a view keeps nothing, or has no axes?") {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(3), 1, 2, 3));
  CHECK_VALUES(GRADIENT_OF(tensor_slice(x, 0, 2, 1, 1), make_filled(DTYPE_F32, SHAPE(0), 0), x), 0,
               0, 0);
  CHECK_VALUES(GRADIENT_OF(tensor_expand(tensor_select(x, 0, 1), SHAPE(2)), F32(SHAPE(2), 4, 5), x),
               0, 9, 0);
}

Test(views, results_share_the_storage,
     .description = "A recorded view is still a view, and a new Tensor.") {
  SCOPE;
  Tensor *x = make_range(DTYPE_I64, SHAPE(2, 3));
  CHECK_VIEW_OF(tensor_transpose(x, 1, 1), x);
  CHECK_VIEW_OF(tensor_permute(x, (int[]){1, 0}), x);
  CHECK_VIEW_OF(tensor_slice(x, 1, 0, 3, 1), x);
  CHECK_VIEW_OF(tensor_select(x, 0, 1), x);
  CHECK_VIEW_OF(tensor_flip(x, 0), x);
  CHECK_VIEW_OF(tensor_unsqueeze(x, -1), x);
  CHECK_VIEW_OF(tensor_expand(x, SHAPE(2, 3)), x);
  CHECK_VIEW_OF(tensor_reshape(x, SHAPE(2, 3)), x);
}

Test(views, fails_as_the_view_does,
     .description = "Do you read the arguments before the view has accepted them?") {
  SCOPE;
  Tensor *x = trainable(make_range(DTYPE_F32, SHAPE(2, 3)));
  CHECK_FAILS(tensor_permute(x, (int[]){0, 900}), ERROR_INDEX);
  CHECK_FAILS(tensor_reshape(x, SHAPE(4)), ERROR_VALUE);
  CHECK_PASSES_ERROR_ON(tensor_permute(tensor_slice(tensor_flip(NULL, 0), 0, 0, 1, 1), (int[]){0}));
  CHECK_SHAPE(tensor_permute(x, (int[]){1, 0}), SHAPE(3, 2));
}
