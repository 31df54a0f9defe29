/* Datasets, a dataset of tensors, and batches. The contracts are in forge/dataset.h. */
#include "forge/dataset.h"

#include <inttypes.h>

// @exercise
int64_t dataset_length(const Dataset *dataset) {
  return dataset == NULL ? -1 : dataset->type->length(dataset);
}

// @exercise
Sample *dataset_item(Dataset *dataset, int64_t index) {
  if (dataset == NULL) {
    return NULL;
  }
  int64_t length = dataset_length(dataset);
  if (index < 0 || index >= length) {
    error_set(ERROR_INDEX, "a dataset of %" PRId64 " items has no item %" PRId64, length, index);
    return NULL;
  }
  SCOPE;
  return scope_export(dataset->type->item(dataset, index));
}

// @solution
typedef struct {
  Dataset dataset;
  Dict *tensors;
} TensorDataset;

// @solution
static int64_t tensors_length(const Dataset *self) {
  const Tensor *first = ((const TensorDataset *)self)->tensors->items[0].value;
  return first->shape.dims[0];
}

// @solution
static Sample *tensors_item(Dataset *self, int64_t index) {
  const Dict *tensors = ((TensorDataset *)self)->tensors;
  Sample *sample = dict_new();
  for (int64_t i = 0; i < tensors->count; i++) {
    dict_set(sample, tensors->items[i].name, view_select(tensors->items[i].value, 0, index));
  }
  return sample;
}

// @solution
static void tensors_destroy(void *object) {
  TensorDataset *self = object;
  object_release(self->tensors);
}

// @solution
static bool rows_agree(const DictItem *first, const DictItem *other) {
  Shape expected = ((const Tensor *)first->value)->shape;
  Shape shape = ((const Tensor *)other->value)->shape;
  if (shape.rank == 0) {
    error_set(ERROR_VALUE, "\"%s\" is a scalar, and has no rows", other->name);
    return false;
  }
  if (shape.dims[0] != expected.dims[0]) {
    error_set(ERROR_VALUE, "\"%s\" %s and \"%s\" %s differ in their number of rows", first->name,
              shape_text(expected).text, other->name, shape_text(shape).text);
    return false;
  }
  return true;
}

// @exercise
Dataset *tensor_dataset_new(const Dict *tensors) {
  static const DatasetType type = {.length = tensors_length, .item = tensors_item};
  if (tensors == NULL) {
    return NULL;
  }
  if (tensors->count == 0) {
    error_set(ERROR_VALUE, "a dataset needs at least one tensor");
    return NULL;
  }
  Dict *copy = dict_new();
  for (int64_t i = 0; i < tensors->count; i++) {
    if (!rows_agree(&tensors->items[0], &tensors->items[i])) {
      return NULL;
    }
    dict_set(copy, tensors->items[i].name, tensors->items[i].value);
  }
  TensorDataset *self = object_new(sizeof *self, tensors_destroy);
  self->dataset.type = &type;
  self->tensors = object_retain(copy);
  return &self->dataset;
}

// @solution
static bool has_all_names(const Sample *sample, const Sample *other) {
  for (int64_t i = 0; i < other->count; i++) {
    if (!dict_contains(sample, other->items[i].name)) {
      error_set(ERROR_KEY, "only some samples have \"%s\"", other->items[i].name);
      return false;
    }
  }
  return true;
}

// @solution
static Tensor *stack_name(Sample *const samples[], int64_t count, const char *name) {
  Tensor **rows = checked_malloc(count, sizeof *rows);
  for (int64_t i = 0; i < count; i++) {
    rows[i] = dict_get(samples[i], name);
  }
  Tensor *stacked = raw_stack(rows, count, 0);
  free(rows);
  if (stacked == NULL) {
    error_set(error_kind(), "cannot batch \"%s\": %s", name, error_message());
  }
  return stacked;
}

// @exercise
Sample *collate(Sample *const samples[], int64_t count) {
  if (count < 1) {
    error_set(ERROR_VALUE, "cannot make a batch of %" PRId64 " samples", count);
    return NULL;
  }
  for (int64_t i = 0; i < count; i++) {
    if (samples[i] == NULL || !has_all_names(samples[i], samples[0]) ||
        !has_all_names(samples[0], samples[i])) {
      return NULL;
    }
  }
  Sample *batch = dict_new();
  for (int64_t i = 0; i < samples[0]->count; i++) {
    const char *name = samples[0]->items[i].name;
    if (!dict_set(batch, name, stack_name(samples, count, name))) {
      return NULL;
    }
  }
  return batch;
}
