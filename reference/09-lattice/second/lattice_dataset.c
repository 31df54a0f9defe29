/* One sample for each window of a source. The contracts are in forge/lattice_dataset.h. */
#include "forge/lattice_dataset.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  Dataset dataset;
  Source *source;   /* retained */
  Windows *windows; /* retained */
} LatticeDataset;

static int64_t lattice_dataset_length(const Dataset *dataset) {
  return ((const LatticeDataset *)dataset)->windows->count;
}

/* Not by tensor_from_values: a double would round the largest timesteps. */
static Tensor *window_tensor(Window window) {
  const int64_t bounds[] = {window.x0, window.x1, window.y0, window.y1};
  Tensor *tensor = tensor_empty(SHAPE(4), DTYPE_I64);
  memcpy(tensor_data(tensor), bounds, sizeof bounds);
  return tensor;
}

static Sample *lattice_dataset_item(Dataset *dataset, int64_t index) {
  LatticeDataset *self = (LatticeDataset *)dataset;
  Window window = self->windows->items[index];
  Sample *sample = dict_new();
  if (!dict_set(sample, "x", source_read(self->source, window.x0, window.x1))) {
    return NULL;
  }
  bool has_target = window.y1 > window.y0;
  if (has_target && !dict_set(sample, "y", source_read(self->source, window.y0, window.y1))) {
    return NULL;
  }
  dict_set(sample, "window", window_tensor(window));
  return sample;
}

static const DatasetType LATTICE_DATASET = {.length = lattice_dataset_length,
                                            .item = lattice_dataset_item};

static void lattice_dataset_destroy(void *object) {
  LatticeDataset *self = object;
  object_release(self->source);
  object_release(self->windows);
}

static bool check_windows_fit(const Windows *windows, int64_t steps) {
  if (windows->count == 0) {
    error_set(ERROR_VALUE, "a lattice dataset needs at least one window");
    return false;
  }
  int64_t overruns = 0;
  for (int64_t i = 0; i < windows->count; i++) {
    overruns += windows->items[i].y1 > steps;
  }
  if (overruns > 0) {
    error_set(ERROR_VALUE, "%" PRId64 " of the windows end past the source's %" PRId64 " timesteps",
              overruns, steps);
    return false;
  }
  return true;
}

Dataset *lattice_dataset_new(Source *source, Windows *windows) {
  if (source == NULL || windows == NULL || !check_windows_fit(windows, source_length(source))) {
    return NULL;
  }
  LatticeDataset *self = object_new(sizeof *self, lattice_dataset_destroy);
  self->dataset.type = &LATTICE_DATASET;
  self->source = object_retain(source);
  self->windows = object_retain(windows);
  return &self->dataset;
}

Lattice *lattice_dataset_lattice(const Dataset *dataset) {
  if (dataset == NULL) {
    return NULL;
  }
  if (dataset->type != &LATTICE_DATASET) {
    error_set(ERROR_TYPE, "the dataset is not a lattice dataset");
    return NULL;
  }
  return source_lattice(((const LatticeDataset *)dataset)->source);
}
