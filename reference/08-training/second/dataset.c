/* The dataset interface, a dataset of tensors, and batches. The contracts are in forge/dataset.h. */
#include "forge/dataset.h"

#include <inttypes.h>

int64_t dataset_length(const Dataset *dataset) {
  return dataset == NULL ? -1 : dataset->type->length(dataset);
}

Sample *dataset_item(Dataset *dataset, int64_t index) {
  if (dataset == NULL) {
    return NULL;
  }
  int64_t length = dataset_length(dataset);
  if (index < 0 || index >= length) {
    error_set(ERROR_INDEX, "no item %" PRId64 " in a dataset of length %" PRId64, index, length);
    return NULL;
  }
  SCOPE;
  return scope_export(dataset->type->item(dataset, index));
}

/* ---- A dataset of tensors ---- */

typedef struct {
  Dataset dataset;
  Dict *tensors; /* retained; a copy, since the caller may go on to change the original */
} TensorDataset;

static int64_t tensor_dataset_length(const Dataset *self) {
  const Tensor *first = ((const TensorDataset *)self)->tensors->items[0].value;
  return first->shape.dims[0];
}

static Sample *tensor_dataset_item(Dataset *self, int64_t index) {
  const Dict *tensors = ((TensorDataset *)self)->tensors;
  Sample *sample = dict_new();
  for (int64_t i = 0; i < tensors->count; i++) {
    dict_set(sample, tensors->items[i].name, view_select(tensors->items[i].value, 0, index));
  }
  return sample;
}

static void tensor_dataset_destroy(void *object) {
  object_release(((TensorDataset *)object)->tensors);
}

static bool check_same_rows(DictItem item, DictItem first) {
  Shape shape = ((const Tensor *)item.value)->shape;
  Shape first_shape = ((const Tensor *)first.value)->shape;
  if (shape.rank == 0) {
    error_set(ERROR_VALUE, "\"%s\" is a scalar, so it has no rows", item.name);
    return false;
  }
  if (shape.dims[0] != first_shape.dims[0]) {
    error_set(ERROR_VALUE, "the first axes of \"%s\" %s and \"%s\" %s differ", first.name,
              shape_text(first_shape).text, item.name, shape_text(shape).text);
    return false;
  }
  return true;
}

static bool check_tensors(const Dict *tensors) {
  if (tensors->count == 0) {
    error_set(ERROR_VALUE, "a dataset of tensors needs at least one");
    return false;
  }
  for (int64_t i = 0; i < tensors->count; i++) {
    if (!check_same_rows(tensors->items[i], tensors->items[0])) {
      return false;
    }
  }
  return true;
}

static Dict *shallow_copy(const Dict *dict) {
  Dict *copy = dict_new();
  for (int64_t i = 0; i < dict->count; i++) {
    dict_set(copy, dict->items[i].name, dict->items[i].value);
  }
  return copy;
}

Dataset *tensor_dataset_new(const Dict *tensors) {
  static const DatasetType type = {.length = tensor_dataset_length, .item = tensor_dataset_item};
  if (tensors == NULL || !check_tensors(tensors)) {
    return NULL;
  }
  TensorDataset *self = object_new(sizeof *self, tensor_dataset_destroy);
  self->dataset.type = &type;
  self->tensors = object_retain(shallow_copy(tensors));
  return &self->dataset;
}

/* ---- Batches ---- */

static bool check_has_names_of(const Sample *sample, const Sample *other) {
  for (int64_t i = 0; i < other->count; i++) {
    if (!dict_contains(sample, other->items[i].name)) {
      error_set(ERROR_KEY, "\"%s\" is in some samples and not in others", other->items[i].name);
      return false;
    }
  }
  return true;
}

static bool check_samples(Sample *const samples[], int64_t count) {
  if (count < 1) {
    error_set(ERROR_VALUE, "a batch needs at least one sample, got %" PRId64, count);
    return false;
  }
  /* A pass of its own, so that no new error hides the one that caused a NULL. */
  for (int64_t i = 0; i < count; i++) {
    if (samples[i] == NULL) {
      return false;
    }
  }
  for (int64_t i = 1; i < count; i++) {
    if (!check_has_names_of(samples[i], samples[0]) ||
        !check_has_names_of(samples[0], samples[i])) {
      return false;
    }
  }
  return true;
}

static Tensor *stack_named(Sample *const samples[], int64_t count, const char *name) {
  Tensor **rows = checked_malloc((size_t)count, sizeof *rows);
  for (int64_t i = 0; i < count; i++) {
    rows[i] = dict_get(samples[i], name);
  }
  Tensor *stacked = raw_stack(rows, count, 0);
  free(rows);
  if (stacked == NULL) {
    error_set(error_kind(), "cannot collate \"%s\": %s", name, error_message());
  }
  return stacked;
}

Sample *collate(Sample *const samples[], int64_t count) {
  if (!check_samples(samples, count)) {
    return NULL;
  }
  SCOPE;
  Sample *batch = dict_new();
  for (int64_t i = 0; i < samples[0]->count; i++) {
    const char *name = samples[0]->items[i].name;
    if (!dict_set(batch, name, stack_named(samples, count, name))) {
      return NULL;
    }
  }
  return scope_export(batch);
}
