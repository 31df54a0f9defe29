/* Exercise "copy": copies and casts. */
#include "forge/copy.h"
#include "check_tensor.h"
#include "kernel_spy.h"

Test(copy, copies_between_layouts, .description = "Do both tensors follow their own strides?") {
  SCOPE;
  Tensor *target = scattered(make_filled(DTYPE_F32, SHAPE(2, 3), 9));
  CHECK_OK(raw_copy_into(target, shifted(make_range(DTYPE_F64, SHAPE(2, 3)))));
  CHECK_TENSOR(target, make_range(DTYPE_F32, SHAPE(2, 3)));
}

Test(copy, expands_the_source, .description = "Which view gives the source the target's shape?") {
  SCOPE;
  Tensor *target = make_range(DTYPE_F32, SHAPE(2, 3));
  CHECK_OK(raw_copy_into(target, F32(SHAPE(3), 7, 8, 9)));
  CHECK_FAILS(raw_copy_into(target, F32(SHAPE(2), 1, 2)), ERROR_VALUE, "[2]", "[2, 3]");
  CHECK_VALUES(target, 7, 8, 9, 7, 8, 9);
}

Test(copy, copes_with_overlap,
     .description = "What if you write an element before it has been read?") {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(4));
  CHECK_OK(raw_copy_into(x, make_view(x, SHAPE(4), (int64_t[]){-1}, 3)));
  CHECK_VALUES(x, 3, 2, 1, 0);
}

Test(copy, clones_and_casts, .description = "Is the result packed, and on a storage of its own?") {
  SCOPE;
  Tensor *x = scattered(F64(SHAPE(2, 2), 1.75, -2.5, 3, 4));
  Tensor *clone = raw_clone(x);
  CHECK_TENSOR(clone, x);
  CHECK_CONTIGUOUS(clone);
  CHECK_OWN_STORAGE(clone, x);
  CHECK_TENSOR(raw_cast(x, DTYPE_I64), I64(SHAPE(2, 2), 1, -2, 3, 4));
}

Test(copy, copies_only_when_it_must, .description = "When is a view enough?") {
  SCOPE;
  Tensor *packed = shifted(make_range(DTYPE_F32, SHAPE(2, 3)));
  CHECK_VIEW_OF(raw_contiguous(packed), packed);
  CHECK_VIEW_OF(raw_reshape(packed, SHAPE(6)), packed);
  CHECK_CONTIGUOUS(raw_contiguous(scattered(packed)));
  CHECK_TENSOR(raw_reshape(scattered(packed), SHAPE(3, -1)), make_range(DTYPE_F32, SHAPE(3, 2)));
}

Test(copy, offers_the_work_to_the_slot, .fini = spy_stop,
     .description = "What should happen when try_copy_kernel returns true? And false?") {
  SCOPE;
  Tensor *x = F32(SHAPE(2), 1, 2);
  spy_on(SPY_COPY, SPY_ACCEPTS);
  CHECK_VALUES(raw_clone(x), SPY_VALUE, SPY_VALUE);
  spy_on(SPY_COPY, SPY_DECLINES);
  CHECK_VALUES(raw_clone(x), 1, 2);
}
