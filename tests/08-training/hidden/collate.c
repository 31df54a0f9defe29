/* Exercise "collate": other data, and the corners. */
#include "samples.h"

Test(collate, matches_tensors_by_name,
     .description = "Is the second item of one sample the second of another?") {
  SCOPE;
  Sample *samples[] = {
      TENSORS({"z", F64(SHAPE(), 1)}, {"a", F64(SHAPE(), 10)}),
      TENSORS({"a", F64(SHAPE(), 20)}, {"z", F64(SHAPE(), 2)}),
      TENSORS({"z", F64(SHAPE(), 3)}, {"a", F64(SHAPE(), 30)}),
  };
  Sample *batch = collate(samples, 3);
  CHECK_SAMPLE(batch, TENSORS({"z", F64(SHAPE(3), 1, 2, 3)}, {"a", F64(SHAPE(3), 10, 20, 30)}));
  CHECK_STRING(batch->items[0].name, "z");
}

Test(collate, copies_even_one_sample,
     .description = "Does a batch of one still get its axis, and tensors of its own?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F32, SHAPE(2, 3)));
  Sample *batch = collate((Sample *[]){TENSORS({"x", x})}, 1);
  CHECK_SAMPLE(batch, TENSORS({"x", make_range(DTYPE_F32, SHAPE(1, 2, 3))}));
  CHECK_CONTIGUOUS(dict_get(batch, "x"));
  CHECK_OWN_STORAGE(dict_get(batch, "x"), x);
}

Test(collate, refuses_an_extra_name,
     .description = "What if a later sample has more names than the first?") {
  SCOPE;
  Sample *plain = TENSORS({"x", F32(SHAPE(), 1)});
  Sample *more = TENSORS({"x", F32(SHAPE(), 1)}, {"bonus", F32(SHAPE(), 2)});
  CHECK_OK(collate((Sample *[]){more, more, more}, 3));
  CHECK_FAILS(collate((Sample *[]){plain, plain, more}, 3), ERROR_KEY, "bonus");
  Sample *bonus_first = TENSORS({"bonus", F32(SHAPE(), 2)}, {"x", F32(SHAPE(), 1)});
  CHECK_FAILS(collate((Sample *[]){plain, bonus_first}, 2), ERROR_KEY, "bonus");
}

Test(collate, refuses_what_cannot_be_stacked,
     .description = "Is everything freed on each way out?") {
  SCOPE;
  Sample *narrow = TENSORS({"ok", F32(SHAPE(), 0)}, {"price", F32(SHAPE(), 1)});
  Sample *wide = TENSORS({"ok", F32(SHAPE(), 0)}, {"price", F64(SHAPE(), 1)});
  Sample *deep = TENSORS({"x", F32(SHAPE(1, 1, 1, 1, 1, 1), 1)});
  CHECK_OK(collate(&wide, 1));
  CHECK_FAILS(collate((Sample *[]){narrow, wide}, 2), ERROR_TYPE, "price");
  CHECK_FAILS(collate(&deep, 1), ERROR_VALUE);
  CHECK_FAILS(collate(&wide, 0), ERROR_VALUE);
  CHECK_FAILS(collate((Sample *[]){dict_new()}, 0), ERROR_VALUE);
  CHECK_PASSES_ERROR_ON(collate((Sample *[]){wide, NULL}, 2));
  CHECK_PASSES_ERROR_ON(collate((Sample *[]){NULL, wide}, 2));
}

Test(collate, does_not_broadcast_or_reshape,
     .description = "Are equal numbers of elements enough? Is the last sample checked too?") {
  SCOPE;
  Sample *row = TENSORS({"grid", make_range(DTYPE_F32, SHAPE(1, 4))});
  Sample *column = TENSORS({"grid", make_range(DTYPE_F32, SHAPE(4, 1))});
  CHECK_SHAPE(dict_get(collate((Sample *[]){row, row, row}, 3), "grid"), SHAPE(3, 1, 4));
  CHECK_FAILS(collate((Sample *[]){row, row, column}, 3), ERROR_VALUE, "grid", "[1, 4]", "[4, 1]");
}
