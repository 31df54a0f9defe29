/* Exercise "copy": the corners. */
#include "forge/copy.h"
#include "check_tensor.h"
#include "kernel_spy.h"

Test(copy, keeps_large_integers_exact,
     .description = "Does every int64_t survive a trip through a double?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_I64, SHAPE(2, 2));
  *(int64_t *)address_at(x, 1) = (1LL << 53) + 1;
  *(int64_t *)address_at(x, 2) = INT64_MIN + 3;
  CHECK_TENSOR_EXACT(raw_clone(x), x);
  CHECK_TENSOR_EXACT(raw_clone(scattered(x)), x);
  Tensor *target = scattered(make_filled(DTYPE_I64, SHAPE(2, 2), 0));
  CHECK_OK(raw_copy_into(target, x));
  CHECK_TENSOR_EXACT(target, x);
}

Test(copy, always_copies_in_a_cast,
     .description = "May a cast to the same dtype share the storage?") {
  SCOPE;
  Tensor *x = shifted(make_random(DTYPE_F32, SHAPE(3, 2), 5));
  CHECK_OWN_STORAGE(raw_cast(x, DTYPE_F32), x);
  CHECK_OWN_STORAGE(raw_clone(x), x);
  CHECK_TENSOR_EXACT(raw_cast(raw_cast(x, DTYPE_F64), DTYPE_F32), x);
  CHECK_TENSOR_EXACT(raw_cast(I64(SHAPE(2), -3, 5), DTYPE_F64), F64(SHAPE(2), -3, 5));
}

Test(copy, shifts_and_transposes_in_place,
     .description = "Two different tensors can overlap. What do they have in common?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F64, SHAPE(7));
  CHECK_OK(raw_copy_into(make_view(x, SHAPE(3), (int64_t[]){2}, 2),
                         make_view(x, SHAPE(3), (int64_t[]){2}, 0)));
  CHECK_VALUES(x, 0, 1, 0, 3, 2, 5, 4);
  Tensor *square = make_range(DTYPE_I64, SHAPE(2, 2));
  CHECK_OK(raw_copy_into(square, make_view(square, SHAPE(2, 2), (int64_t[]){1, 2}, 0)));
  CHECK_OK(raw_copy_into(square, square));
  CHECK_VALUES(square, 0, 2, 1, 3);
}

Test(copy, copies_scalars_empty_and_expanded_tensors,
     .description = "Is a tensor's size in bytes always that of its storage?") {
  SCOPE;
  CHECK_TENSOR(raw_clone(shifted(F64(SHAPE(), 3))), F64(SHAPE(), 3));
  CHECK_SHAPE(raw_cast(make_range(DTYPE_F32, SHAPE(3, 0)), DTYPE_I64), SHAPE(3, 0));
  Tensor *packed =
      raw_contiguous(make_view(F32(SHAPE(2), 5, 6), SHAPE(2, 2), (int64_t[]){1, 0}, 0));
  CHECK_CONTIGUOUS(packed);
  CHECK_VALUES(packed, 5, 5, 6, 6);
}

Test(copy, keeps_its_promises_to_the_slot, .fini = spy_stop,
     .description = "What does kernels.h say that a copy kernel may rely on?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(2, 2));
  spy_on(SPY_COPY, SPY_DECLINES);
  CHECK_OK(raw_copy_into(x, make_view(x, SHAPE(2), (int64_t[]){-1}, 1)));
  CHECK_VALUES(x, 1, 0, 1, 0);
  spy_on(SPY_COPY, SPY_ACCEPTS);
  CHECK_OK(raw_copy_into(x, F64(SHAPE(), 1)));
  CHECK_TENSOR(x, make_filled(DTYPE_F32, SHAPE(2, 2), SPY_VALUE));
}

Test(copy, passes_errors_on,
     .description = "Which arguments can be NULL, and is each checked before use?") {
  SCOPE;
  Tensor *x = F32(SHAPE(2), 1, 2);
  CHECK_OK(raw_reshape(x, SHAPE(2, 1)));
  CHECK_FAILS(raw_reshape(scattered(x), SHAPE(3)), ERROR_VALUE, "[2]", "[3]");
  CHECK_PASSES_ERROR_ON(raw_copy_into(x, NULL));
  CHECK_PASSES_ERROR_ON(raw_copy_into(NULL, x));
  CHECK_PASSES_ERROR_ON(raw_cast(NULL, DTYPE_F32));
  CHECK_PASSES_ERROR_ON(raw_clone(NULL));
  CHECK_PASSES_ERROR_ON(raw_contiguous(NULL));
  CHECK_PASSES_ERROR_ON(raw_reshape(NULL, SHAPE(2)));
}
