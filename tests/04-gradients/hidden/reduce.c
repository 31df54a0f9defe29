/* More tests of the rules for mean and max. */
#include "check_example.h"
#include "expected.inc"
#include "forge/gradients.h"

Test(reduce, mean_takes_any_axis,
     .description = "Where must the dropped axis go back in, and when was it never dropped?") {
  SCOPE;
  Tensor *x = example_input(&mean_example, 0);
  CHECK_EXAMPLE(tensor_mean(x, -2, false), &mean_example, x);
  x = example_input(&mean_kept_example, 0);
  CHECK_EXAMPLE(tensor_mean(x, 0, true), &mean_kept_example, x);
}

Test(reduce, max_takes_any_axis,
     .description = "Does your rule handle an axis in the middle, and keepdim?") {
  SCOPE;
  Tensor *x = example_input(&max_example, 0);
  CHECK_EXAMPLE(tensor_max(x, -2, false), &max_example, x);
  x = example_input(&max_kept_example, 0);
  CHECK_EXAMPLE(tensor_max(x, 2, true), &max_kept_example, x);
}

Test(reduce, max_of_all_matches_pytorch,
     .description = "With ALL_AXES, what does a position count?") {
  SCOPE;
  Tensor *x = example_input(&max_all_example, 0);
  CHECK_EXAMPLE(tensor_max(x, ALL_AXES, false), &max_all_example, x);
}

Test(reduce, a_tie_over_all_axes_goes_to_the_first,
     .description = "First means first in row-major order, whatever the strides.") {
  SCOPE;
  Tensor *x = trainable(scattered(F32(SHAPE(2, 3), -3, -2, -1, -1, -1, -5)));
  CHECK_VALUES(GRADIENT_OF(tensor_max(x, ALL_AXES, true), F32(SHAPE(1, 1), 4), x), 0, 0, 4, 0, 0,
               0);
}

Test(reduce, scalars_and_empty_tensors_have_gradients,
     .description = "Do you divide by a count of zero in integers?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 3));
  CHECK_VALUES(GRADIENT_OF(tensor_max(tensor_mean(x, ALL_AXES, false), ALL_AXES, false), NULL, x),
               1);
  Tensor *empty = trainable(make_filled(DTYPE_F64, SHAPE(0, 3), 0));
  CHECK_SHAPE(GRADIENT_OF(tensor_mean(empty, 1, false), make_filled(DTYPE_F64, SHAPE(0), 0), empty),
              SHAPE(0, 3));
}

Test(reduce, fails_as_the_raw_op_does,
     .description = "Do you use the axis before the raw op has accepted it?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(2), 1, 3));
  CHECK_FAILS(tensor_mean(x, 1, false), ERROR_INDEX);
  CHECK_PASSES_ERROR_ON(tensor_max(tensor_mean(NULL, 0, false), 0, false));
  CHECK_VALUES(tensor_mean(x, 0, false), 2);
}
