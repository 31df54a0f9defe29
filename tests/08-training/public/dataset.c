/* Exercise "dataset": the interface, and a dataset of tensors. */
#include "samples.h"

Test(dataset, calls_the_functions_of_any_type,
     .description = "How do you get from a Dataset to its two functions?") {
  SCOPE;
  Dataset *dataset = &spy_dataset(5)->dataset;
  CHECK_INT(dataset_length(dataset), 5);
  CHECK_SAMPLE(dataset_item(dataset, 3),
               TENSORS({"id", I64(SHAPE(), 3)}, {"pair", F32(SHAPE(2), 3, -3)}));
}

Test(dataset, checks_the_index,
     .description = "Who checks the index: each type, or dataset_item?") {
  SCOPE;
  Dataset *dataset = &spy_dataset(12)->dataset;
  CHECK_OK(dataset_item(dataset, 11));
  CHECK_FAILS(dataset_item(dataset, 12), ERROR_INDEX);
  CHECK_FAILS(dataset_item(dataset, 57), ERROR_INDEX, "57", "12");
}

Test(dataset, gives_rows_of_tensors,
     .description = "Which view of week 1 keeps one row and drops the axis?") {
  SCOPE;
  Tensor *x = scattered(make_range(DTYPE_F32, SHAPE(3, 2)));
  Dataset *dataset = tensor_dataset_new(TENSORS({"x", x}, {"label", I64(SHAPE(3), 7, 8, 9)}));
  CHECK_INT(dataset_length(dataset), 3);
  Sample *sample = dataset_item(dataset, 2);
  CHECK_SAMPLE(sample, TENSORS({"x", F32(SHAPE(2), 4, 5)}, {"label", I64(SHAPE(), 9)}));
  CHECK_STRING(sample->items[0].name, "x");
  CHECK_VIEW_OF(sample->items[0].value, x);
}

Test(dataset, needs_equal_numbers_of_rows, .description = "What would item 3 be?") {
  SCOPE;
  Tensor *images = make_range(DTYPE_F32, SHAPE(4, 2));
  CHECK_OK(
      tensor_dataset_new(TENSORS({"images", images}, {"labels", make_range(DTYPE_I64, SHAPE(4))})));
  CHECK_FAILS(tensor_dataset_new(TENSORS({"images", images}, {"labels", I64(SHAPE(3), 0, 1, 2)})),
              ERROR_VALUE, "images", "labels", "[4, 2]", "[3]");
}
