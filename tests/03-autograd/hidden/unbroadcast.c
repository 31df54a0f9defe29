/* Exercise "unbroadcast": the corners. */
#include "check_tensor.h"
#include "expected.inc"
#include "forge/autograd.h"

Test(unbroadcast, sums_several_axes, .description = "Can more than one axis have been stretched?") {
  SCOPE;
  Tensor *grad = scattered(from_fixture(&wide));
  CHECK_FIXTURE(raw_unbroadcast(grad, narrowed_to_a.shape), &narrowed_to_a);
  CHECK_FIXTURE(raw_unbroadcast(grad, narrowed_to_b.shape), &narrowed_to_b);
  CHECK_FIXTURE(grad, &wide);
}

Test(unbroadcast, handles_sizes_of_one_and_zero,
     .description = "Can an added axis have size 1? Can a stretched one have size 0?") {
  SCOPE;
  CHECK_TENSOR(raw_unbroadcast(F64(SHAPE(1, 1, 2), 3, 4), SHAPE(2)), F64(SHAPE(2), 3, 4));
  CHECK_TENSOR(raw_unbroadcast(make_range(DTYPE_F64, SHAPE(0, 2)), SHAPE(1, 2)),
               F64(SHAPE(1, 2), 0, 0));
  CHECK_TENSOR(raw_unbroadcast(F64(SHAPE(), 3), SHAPE()), F64(SHAPE(), 3));
}

Test(unbroadcast, works_in_one_direction_only,
     .description = "Two shapes can broadcast together without one expanding to the other.") {
  SCOPE;
  Tensor *grad = make_range(DTYPE_F64, SHAPE(3, 1));
  CHECK_OK(raw_unbroadcast(grad, SHAPE(1, 1)));
  CHECK_FAILS(raw_unbroadcast(grad, SHAPE(3, 4)), ERROR_VALUE, "[3, 1]", "[3, 4]");
  CHECK_FAILS(raw_unbroadcast(grad, SHAPE(1, 3, 1)), ERROR_VALUE, "[3, 1]", "[1, 3, 1]");
  CHECK_PASSES_ERROR_ON(raw_unbroadcast(NULL, SHAPE(1)));
}

Test(unbroadcast, reads_no_size_past_the_rank,
     .description = "How many entries of a shape's dims mean something?") {
  SCOPE;
  Shape shape = {.rank = 2, .dims = {1, 2, 9, 9}};
  CHECK_TENSOR(raw_unbroadcast(F64(SHAPE(2, 2), 1, 2, 3, 4), shape), F64(SHAPE(1, 2), 4, 6));
}
