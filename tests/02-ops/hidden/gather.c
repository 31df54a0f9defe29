/* Exercise "gather": the corners. */
#include "check_tensor.h"
#include "expected.inc"
#include "forge/ops.h"
#include "kernel_spy.h"

Test(gather, follows_the_strides_of_the_indices,
     .description = "The indices are a tensor too. Are they always packed?") {
  SCOPE;
  Tensor *x = shifted(make_range(DTYPE_F64, SHAPE(3, 1, 2)));
  Tensor *rows = raw_gather_rows(x, scattered(I64(SHAPE(3), 1, 2, 0)));
  CHECK_TENSOR(rows, F64(SHAPE(3, 1, 2), 2, 3, 4, 5, 0, 1));
  CHECK_CONTIGUOUS(rows);
  CHECK_OWN_STORAGE(rows, x);
}

Test(gather, keeps_large_integers_exact,
     .description = "Does every int64_t survive a trip through a double?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_I64, SHAPE(2));
  *(int64_t *)address_at(x, 1) = (1LL << 60) + 1;
  CHECK_TENSOR_EXACT(raw_gather_rows(scattered(x), I64(SHAPE(2), 0, 1)), x);
  CHECK_TENSOR_EXACT(raw_stack(&x, 1, 0), make_view(x, SHAPE(1, 2), (int64_t[]){2, 1}, 0));
}

Test(gather, checks_before_the_slot_sees_anything, .fini = spy_stop,
     .description = "Which index is the first one out of range? May a kernel meet it?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(4, 2));
  CHECK_SHAPE(raw_gather_rows(x, make_range(DTYPE_I64, SHAPE(0))), SHAPE(0, 2));
  spy_on(SPY_GATHER, SPY_ACCEPTS);
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(2), 3, 4)), ERROR_INDEX, "4");
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(2), -9, 0)), ERROR_INDEX, "-9");
  CHECK_FAILS(raw_gather_rows(x, I64(SHAPE(1, 1), 0)), ERROR_VALUE);
  CHECK_FAILS(raw_gather_rows(F32(SHAPE(), 1), I64(SHAPE(1), 0)), ERROR_VALUE);
  CHECK_PASSES_ERROR_ON(raw_gather_rows(x, NULL));
  CHECK_PASSES_ERROR_ON(raw_gather_rows(NULL, I64(SHAPE(1), 0)));
  CHECK_INT(spy.calls, 0);
}

Test(gather, stacks_along_any_axis,
     .description = "Does a negative axis count from the end of the input, or of the result?") {
  SCOPE;
  Tensor *layers[4];
  for (int i = 0; i < 4; i++) {
    layers[i] = scattered(
        make_view(make_range(DTYPE_F32, SHAPE(40)), SHAPE(2, 3), (int64_t[]){3, 1}, 10 * i));
  }
  CHECK_FIXTURE(raw_stack(layers, 4, -2), &stacked_in_the_middle);
  CHECK_FIXTURE(raw_stack(layers, 4, -1), &stacked_last);
  CHECK_CONTIGUOUS(raw_stack(layers, 4, 2));
  CHECK_FAILS(raw_stack(layers, 4, 3), ERROR_INDEX);
}

Test(gather, stacks_scalars_but_not_nothing,
     .description = "Is every tensor checked, the last one too?") {
  SCOPE;
  Tensor *one = I64(SHAPE(), 1);
  Tensor *full = make_range(DTYPE_F32, SHAPE(1, 1, 1, 1, 1, 1));
  CHECK_TENSOR(raw_stack((Tensor *[]){one, I64(SHAPE(), 5)}, 2, 0), I64(SHAPE(2), 1, 5));
  CHECK_FAILS(raw_stack(&one, 0, 0), ERROR_VALUE);
  /* Valgrind sees a step past the end of an array only on the heap. */
  Tensor **list = checked_malloc(1, sizeof *list);
  list[0] = one;
  Tensor *alone = raw_stack(list, 1, 0);
  free(list);
  CHECK_TENSOR(alone, I64(SHAPE(1), 1));
  CHECK_FAILS(raw_stack(&full, 1, 0), ERROR_VALUE);
  CHECK_FAILS(raw_stack((Tensor *[]){one, one, I64(SHAPE(1), 1)}, 3, 0), ERROR_VALUE, "[]", "[1]");
  CHECK_PASSES_ERROR_ON(raw_stack((Tensor *[]){one, one, NULL}, 3, 0));
  CHECK_PASSES_ERROR_ON(raw_stack((Tensor *[]){NULL, one}, 2, 0));
}
