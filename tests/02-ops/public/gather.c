/* Exercise "gather": raw_gather_rows and raw_stack. */
#include "check_tensor.h"
#include "forge/ops.h"
#include "kernel_spy.h"

Test(gather, picks_rows, .description = "Which views of week 1 give you one row of each tensor?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F32, SHAPE(3, 2)));
  CHECK_TENSOR(raw_gather_rows(x, I64(SHAPE(4), 2, 0, 2, 1)),
               F32(SHAPE(4, 2), 4, 5, 0, 1, 4, 5, 2, 3));
}

Test(gather, checks_the_indices, .description = "Does a negative index count from the end here?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(3, 2));
  CHECK_OK(raw_gather_rows(x, I64(SHAPE(2), 0, 2)));
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(2), 0, 17)), ERROR_INDEX, "17");
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(2), 0, -1)), ERROR_INDEX, "-1");
  CHECK_FAILS(raw_gather_rows(x, F32(SHAPE(2), 0, 2)), ERROR_TYPE);
}

Test(gather, offers_the_work_to_the_slot, .fini = spy_stop,
     .description = "What should happen when try_gather_kernel returns true? And false?") {
  SCOPE;
  spy_on(SPY_GATHER, SPY_ACCEPTS);
  CHECK_VALUES(raw_gather_rows(F32(SHAPE(2), 5, 6), I64(SHAPE(1), 1)), SPY_VALUE);
  spy_on(SPY_GATHER, SPY_DECLINES);
  CHECK_VALUES(raw_gather_rows(F32(SHAPE(2), 5, 6), I64(SHAPE(1), 1)), 6);
}

Test(gather, stacks_along_a_new_axis,
     .description = "Where in the result does tensor number i go?") {
  SCOPE;
  Tensor *rows[] = {F32(SHAPE(3), 1, 2, 3), scattered(F32(SHAPE(3), 4, 5, 6))};
  CHECK_TENSOR(raw_stack(rows, 2, 0), F32(SHAPE(2, 3), 1, 2, 3, 4, 5, 6));
  CHECK_TENSOR(raw_stack(rows, 2, 1), F32(SHAPE(3, 2), 1, 4, 2, 5, 3, 6));
}

Test(gather, stacks_only_equal_shapes,
     .description = "raw_copy_into would broadcast and convert. Should a stack?") {
  SCOPE;
  Tensor *x = F32(SHAPE(2), 1, 2);
  CHECK_OK(raw_stack((Tensor *[]){x, x}, 2, 0));
  CHECK_FAILS(raw_stack((Tensor *[]){x, F32(SHAPE(1), 3)}, 2, 0), ERROR_VALUE, "[2]", "[1]");
  CHECK_FAILS(raw_stack((Tensor *[]){x, F64(SHAPE(2), 3, 4)}, 2, 0), ERROR_TYPE);
}
