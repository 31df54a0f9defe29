/* Shuffling, and cutting an epoch into batches. The contracts are in forge/loader.h. */
#include "forge/loader.h"

#include <inttypes.h>

// @solution
struct Loader {
  Object object;
  Dataset *dataset;
  LoaderOptions options;
  int64_t item_count;
  int64_t *order;
  int64_t epoch; /* the one that `order` is for, or -1 */
};

// @exercise
bool shuffle_uniform(int64_t order[], int64_t count, Random *random, void *context) {
  (void)context;
  for (int64_t last = count - 1; last > 0; last--) {
    int64_t pick = random_below(random, last + 1);
    int64_t picked = order[pick];
    order[pick] = order[last];
    order[last] = picked;
  }
  return true;
}

// @solution
static void loader_destroy(void *object) {
  Loader *loader = object;
  object_release(loader->dataset);
  object_release(loader->options.context);
  free(loader->order);
}

// @exercise
Loader *loader_new(Dataset *dataset, LoaderOptions options) {
  if (dataset == NULL) {
    return NULL;
  }
  if (options.batch_size < 1) {
    error_set(ERROR_VALUE, "batch_size must be at least 1, got %" PRId64, options.batch_size);
    return NULL;
  }
  Loader *loader = object_new(sizeof *loader, loader_destroy);
  loader->dataset = object_retain(dataset);
  loader->options = options;
  object_retain(options.context);
  loader->item_count = dataset_length(dataset);
  loader->order = checked_malloc(loader->item_count, sizeof *loader->order);
  loader->epoch = -1;
  return loader;
}

// @exercise
int64_t loader_length(const Loader *loader) {
  if (loader == NULL) {
    return -1;
  }
  int64_t size = loader->options.batch_size;
  bool has_short_batch = !loader->options.drop_last && loader->item_count % size != 0;
  return loader->item_count / size + has_short_batch;
}

// @solution
static bool enter_epoch(Loader *loader, int64_t epoch) {
  if (loader->epoch == epoch) {
    return true;
  }
  for (int64_t i = 0; i < loader->item_count; i++) {
    loader->order[i] = i;
  }
  /* Scrambling the seed first keeps neighbouring seeds from sharing their epochs. */
  Random scrambler = random_seeded(loader->options.seed);
  Random random = random_seeded(random_bits(&scrambler) + (uint64_t)epoch);
  Shuffle shuffle = loader->options.shuffle;
  bool ok = shuffle == NULL ||
            shuffle(loader->order, loader->item_count, &random, loader->options.context);
  loader->epoch = ok ? epoch : -1;
  return ok;
}

// @solution
static Sample *read_batch(Dataset *dataset, const int64_t indices[], int64_t count) {
  Sample **samples = checked_malloc(count, sizeof *samples);
  bool ok = true;
  for (int64_t i = 0; ok && i < count; i++) {
    samples[i] = dataset_item(dataset, indices[i]);
    ok = samples[i] != NULL;
  }
  Sample *batch = ok ? collate(samples, count) : NULL;
  free(samples);
  return batch;
}

// @exercise
Sample *loader_batch(Loader *loader, int64_t epoch, int64_t index) {
  if (loader == NULL) {
    return NULL;
  }
  if (epoch < 0) {
    error_set(ERROR_VALUE, "there is no epoch %" PRId64, epoch);
    return NULL;
  }
  if (index < 0 || index >= loader_length(loader)) {
    error_set(ERROR_INDEX, "an epoch of %" PRId64 " batches has no batch %" PRId64,
              loader_length(loader), index);
    return NULL;
  }
  SCOPE;
  if (!enter_epoch(loader, epoch)) {
    return NULL;
  }
  int64_t size = loader->options.batch_size;
  int64_t start = index * size;
  int64_t left = loader->item_count - start;
  return scope_export(
      read_batch(loader->dataset, loader->order + start, left < size ? left : size));
}
