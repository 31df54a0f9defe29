/* Shuffling, and cutting an epoch into batches. The contracts are in forge/loader.h. */
#include "forge/loader.h"

#include <inttypes.h>

bool shuffle_uniform(int64_t order[], int64_t count, Random *random, void *context) {
  TODO();
}

Loader *loader_new(Dataset *dataset, LoaderOptions options) {
  TODO();
}

int64_t loader_length(const Loader *loader) {
  TODO();
}

Sample *loader_batch(Loader *loader, int64_t epoch, int64_t index) {
  TODO();
}
