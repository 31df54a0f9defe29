/* More tests of the rules for gathering and stacking. */
#include "check_example.h"
#include "expected.inc"
#include "forge/gradients.h"

Test(gather, gather_takes_strided_indices,
     .description = "Rows may have several axes, and indices have strides too.") {
  SCOPE;
  Tensor *x = example_input(&gather_example, 0);
  CHECK_EXAMPLE(tensor_gather_rows(x, scattered(I64(SHAPE(5), 3, 1, 3, 3, 0))), &gather_example, x);
}

Test(gather, the_graph_keeps_the_indices_alive,
     .description = "Who owns the indices once the scope that made them has ended?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(2), 1, 2));
  Tensor *y = NULL;
  {
    SCOPE;
    y = scope_export(tensor_gather_rows(x, I64(SHAPE(1), 1)));
  }
  CHECK_VALUES(GRADIENT_OF(y, NULL, x), 0, 1);
}

Test(gather, stack_takes_a_tensor_twice,
     .description = "The axis may be negative, and an input may repeat.") {
  SCOPE;
  Tensor *a = example_input(&stack_example, 0);
  Tensor *b = example_input(&stack_example, 1);
  CHECK_EXAMPLE(tensor_stack((Tensor *[]){a, b, a}, 3, -1), &stack_example, a, b);
}

Test(gather, stack_takes_many_tensors,
     .description = "Is there a limit to the number of inputs in your code?") {
  SCOPE;
  enum { COUNT = 40 };
  Tensor *scalars[COUNT];
  for (int i = 0; i < COUNT; i++) {
    scalars[i] = trainable(F32(SHAPE(), 1));
  }
  CHECK_OK(tensor_backward(tensor_stack(scalars, COUNT, 0), make_range(DTYPE_F32, SHAPE(COUNT))));
  for (int i = 0; i < COUNT; i++) {
    CHECK_VALUES(scalars[i]->grad, i);
  }
}

Test(gather, fails_as_the_raw_op_does,
     .description = "What does your code do with the NULL of a raw op that failed?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(2), 1, 2));
  CHECK_FAILS(tensor_gather_rows(x, I64(SHAPE(1), 2)), ERROR_INDEX);
  CHECK_PASSES_ERROR_ON(tensor_gather_rows(x, NULL));
  CHECK_PASSES_ERROR_ON(tensor_stack((Tensor *[]){x, NULL}, 2, 0));
  CHECK_VALUES(tensor_gather_rows(x, I64(SHAPE(1), 1)), 2);
}
