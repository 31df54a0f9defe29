/* Exercise "dataset": other data, and the corners. */
#include "samples.h"

Test(dataset, runs_item_in_a_scope_of_its_own,
     .description = "What becomes of the temporaries that an item function makes?") {
  SCOPE;
  SpyDataset *spy = spy_dataset(4);
  spy->scratch = F32(SHAPE(), 0);
  Sample *sample = dataset_item(&spy->dataset, 1);
  CHECK_OK(sample);
  CHECK_REFS(spy->scratch, 1);
  CHECK_VALUES(dict_get(sample, "id"), 1);
}

Test(dataset, passes_errors_on,
     .description =
         "Does a negative index count from the end here? Whose error does the caller see?") {
  SCOPE;
  SpyDataset *spy = spy_dataset(4);
  spy->failing = 2;
  CHECK_OK(dataset_item(&spy->dataset, 0));
  CHECK_FAILS(dataset_item(&spy->dataset, 2), ERROR_IO, "unreadable");
  CHECK_FAILS(dataset_item(&spy->dataset, -1), ERROR_INDEX, "-1");
  CHECK_PASSES_ERROR_ON(dataset_item(NULL, 0));
  CHECK_PASSES_ERROR_ON(dataset_length(NULL) != -1);
  CHECK_PASSES_ERROR_ON(tensor_dataset_new(NULL));
}

static Dataset *dataset_of_a_changing_dict(void) {
  SCOPE;
  Dict *tensors = TENSORS({"a", F64(SHAPE(2), 1, 2)}, {"b", I64(SHAPE(2, 1), 3, 4)});
  Dataset *dataset = tensor_dataset_new(tensors);
  dict_remove(tensors, "a");
  return scope_export(dataset);
}

Test(dataset, keeps_its_own_tensors,
     .description = "Who owns the tensors once the caller's dict has changed or gone?") {
  SCOPE;
  Dataset *dataset = dataset_of_a_changing_dict();
  Sample *first = dataset_item(dataset, 0);
  CHECK_SAMPLE(dataset_item(dataset, 1), TENSORS({"a", F64(SHAPE(), 2)}, {"b", I64(SHAPE(1), 4)}));
  CHECK_SAMPLE(first, TENSORS({"a", F64(SHAPE(), 1)}, {"b", I64(SHAPE(1), 3)}));
}

Test(dataset, needs_tensors_that_have_rows,
     .description = "Is a tensor of no rows the same as a tensor without a first axis?") {
  SCOPE;
  Dataset *empty = tensor_dataset_new(TENSORS({"x", make_range(DTYPE_F32, SHAPE(0, 3))}));
  CHECK_OK(empty);
  CHECK_INT(dataset_length(empty), 0);
  CHECK_FAILS(dataset_item(empty, 0), ERROR_INDEX);
  CHECK_FAILS(tensor_dataset_new(dict_new()), ERROR_VALUE);
  CHECK_FAILS(tensor_dataset_new(TENSORS({"lonely", F32(SHAPE(), 1)})), ERROR_VALUE, "lonely");
  CHECK_FAILS(tensor_dataset_new(TENSORS({"x", F32(SHAPE(1), 1)}, {"second", F32(SHAPE(), 1)})),
              ERROR_VALUE, "second");
}
