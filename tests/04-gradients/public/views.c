/* Tests of the rules for the views. */
#include "check_example.h"
#include "expected.inc"
#include "forge/gradients.h"

Test(views, transpose_and_flip_match_pytorch, .description = "Which view undoes each of these?") {
  SCOPE;
  Tensor *x = example_input(&transpose_example, 0);
  CHECK_EXAMPLE(tensor_transpose(x, 0, 1), &transpose_example, x);
  x = example_input(&flip_example, 0);
  CHECK_EXAMPLE(tensor_flip(x, 1), &flip_example, x);
}

Test(views, permute_matches_pytorch,
     .description = "Does applying the same order twice bring the axes back?") {
  SCOPE;
  Tensor *x = example_input(&permute_example, 0);
  CHECK_EXAMPLE(tensor_permute(x, (int[]){1, 2, 0}), &permute_example, x);
}

Test(views, slice_and_select_match_pytorch,
     .description = "What is the gradient of an element that was left out?") {
  SCOPE;
  Tensor *x = example_input(&slice_example, 0);
  CHECK_EXAMPLE(tensor_slice(x, 1, 1, 5, 2), &slice_example, x);
  x = example_input(&select_example, 0);
  CHECK_EXAMPLE(tensor_select(x, 1, 2), &select_example, x);
}

Test(views, reshape_matches_pytorch,
     .description = "A gradient that arrives need not be contiguous.") {
  SCOPE;
  Tensor *x = example_input(&reshape_example, 0);
  CHECK_EXAMPLE(tensor_unsqueeze(tensor_reshape(x, SHAPE(3, -1)), 1), &reshape_example, x);
}

Test(views, expand_matches_pytorch, .description = "Expanding is broadcasting. What undoes that?") {
  SCOPE;
  Tensor *x = example_input(&expand_example, 0);
  CHECK_EXAMPLE(tensor_expand(x, SHAPE(2, 3, 4)), &expand_example, x);
}
