/* Datasets, a dataset of tensors, and batches. The contracts are in forge/dataset.h. */
#include "forge/dataset.h"

#include <inttypes.h>

int64_t dataset_length(const Dataset *dataset) {
  TODO();
}

Sample *dataset_item(Dataset *dataset, int64_t index) {
  TODO();
}

Dataset *tensor_dataset_new(const Dict *tensors) {
  TODO();
}

Sample *collate(Sample *const samples[], int64_t count) {
  TODO();
}
