/* One sample for each window of a source. The contracts are in forge/lattice_dataset.h. */
#include "forge/lattice_dataset.h"

#include <inttypes.h>
#include <string.h>

// @solution
typedef struct {
  Dataset dataset;
  Source *source;
  Windows *windows;
} LatticeDataset;

// @solution
static int64_t window_count(const Dataset *self) {
  return ((const LatticeDataset *)self)->windows->count;
}

// @solution
static Tensor *window_tensor(Window window) {
  const int64_t bounds[] = {window.x0, window.x1, window.y0, window.y1};
  Tensor *tensor = tensor_empty(SHAPE(4), DTYPE_I64);
  memcpy(tensor_data(tensor), bounds, sizeof bounds);
  return tensor;
}

// @solution
static Sample *window_item(Dataset *self, int64_t index) {
  Source *source = ((LatticeDataset *)self)->source;
  Window window = ((LatticeDataset *)self)->windows->items[index];
  Sample *sample = dict_new();
  if (!dict_set(sample, "x", source_read(source, window.x0, window.x1))) {
    return NULL;
  }
  if (window.y1 > window.y0 && !dict_set(sample, "y", source_read(source, window.y0, window.y1))) {
    return NULL;
  }
  dict_set(sample, "window", window_tensor(window));
  return sample;
}

// @solution
static const DatasetType LATTICE_DATASET = {.length = window_count, .item = window_item};

// @solution
static void lattice_dataset_destroy(void *object) {
  LatticeDataset *self = object;
  object_release(self->source);
  object_release(self->windows);
}

// @exercise
Dataset *lattice_dataset_new(Source *source, Windows *windows) {
  if (source == NULL || windows == NULL) {
    return NULL;
  }
  if (windows->count == 0) {
    error_set(ERROR_VALUE, "a lattice dataset needs at least one window");
    return NULL;
  }
  int64_t length = source_length(source);
  int64_t too_late = 0;
  for (int64_t i = 0; i < windows->count; i++) {
    too_late += windows->items[i].y1 > length;
  }
  if (too_late > 0) {
    error_set(ERROR_VALUE, "%" PRId64 " windows pass the end of a source of %" PRId64 " timesteps",
              too_late, length);
    return NULL;
  }
  LatticeDataset *self = object_new(sizeof *self, lattice_dataset_destroy);
  self->dataset.type = &LATTICE_DATASET;
  self->source = object_retain(source);
  self->windows = object_retain(windows);
  return &self->dataset;
}

// @exercise
Lattice *lattice_dataset_lattice(const Dataset *dataset) {
  if (dataset == NULL) {
    return NULL;
  }
  if (dataset->type != &LATTICE_DATASET) {
    error_set(ERROR_TYPE, "this dataset is not a lattice dataset");
    return NULL;
  }
  return source_lattice(((const LatticeDataset *)dataset)->source);
}
