/* Shuffling, and cutting an epoch into batches. The contracts are in forge/loader.h. */
#include "forge/loader.h"

#include <inttypes.h>

enum { NO_EPOCH = -1 };

struct Loader {
  Object object;
  Dataset *dataset;      /* retained */
  LoaderOptions options; /* its context is retained */
  int64_t item_count;
  int64_t *order; /* [item_count], or NULL if the items are taken in order */
  int64_t epoch;  /* the one that `order` is for, or NO_EPOCH */
};

/* Fisher-Yates: each place, from the last on, draws one of the numbers that are left. */
bool shuffle_uniform(int64_t order[], int64_t count, Random *random, void *context) {
  for (int64_t place = count - 1; place > 0; place--) {
    int64_t drawn = random_below(random, place + 1);
    int64_t number = order[drawn];
    order[drawn] = order[place];
    order[place] = number;
  }
  return true;
}

static void loader_destroy(void *object) {
  Loader *loader = object;
  object_release(loader->dataset);
  object_release(loader->options.context);
  free(loader->order);
}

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
  loader->order = NULL;
  loader->epoch = NO_EPOCH;
  if (options.shuffle != NULL) {
    loader->order = checked_malloc((size_t)loader->item_count, sizeof *loader->order);
  }
  return loader;
}

int64_t loader_length(const Loader *loader) {
  if (loader == NULL) {
    return -1;
  }
  int64_t full_batches = loader->item_count / loader->options.batch_size;
  bool has_rest = loader->item_count % loader->options.batch_size != 0;
  return has_rest && !loader->options.drop_last ? full_batches + 1 : full_batches;
}

/* The seed is scrambled before the epoch is added, so that (1, 0) and (0, 1) differ. */
static Random epoch_generator(uint64_t seed, int64_t epoch) {
  Random scrambler = random_seeded(seed);
  return random_seeded(random_bits(&scrambler) + (uint64_t)epoch);
}

static bool enter_epoch(Loader *loader, int64_t epoch) {
  if (loader->order == NULL || loader->epoch == epoch) {
    return true;
  }
  for (int64_t i = 0; i < loader->item_count; i++) {
    loader->order[i] = i;
  }
  LoaderOptions options = loader->options;
  Random random = epoch_generator(options.seed, epoch);
  bool shuffled = options.shuffle(loader->order, loader->item_count, &random, options.context);
  /* A shuffle that fails has spoilt the previous epoch's order too. */
  loader->epoch = shuffled ? epoch : NO_EPOCH;
  return shuffled;
}

static bool read_samples(Loader *loader, int64_t start, int64_t count, Sample *samples[]) {
  for (int64_t i = 0; i < count; i++) {
    int64_t item = loader->order != NULL ? loader->order[start + i] : start + i;
    samples[i] = dataset_item(loader->dataset, item);
    if (samples[i] == NULL) {
      return false;
    }
  }
  return true;
}

static Sample *read_batch(Loader *loader, int64_t index) {
  int64_t batch_size = loader->options.batch_size;
  int64_t start = index * batch_size;
  int64_t items_left = loader->item_count - start;
  int64_t count = items_left < batch_size ? items_left : batch_size;
  Sample **samples = checked_malloc((size_t)count, sizeof *samples);
  Sample *batch = read_samples(loader, start, count, samples) ? collate(samples, count) : NULL;
  free(samples);
  return batch;
}

Sample *loader_batch(Loader *loader, int64_t epoch, int64_t index) {
  if (loader == NULL) {
    return NULL;
  }
  if (epoch < 0) {
    error_set(ERROR_VALUE, "the epoch must not be negative, got %" PRId64, epoch);
    return NULL;
  }
  int64_t length = loader_length(loader);
  if (index < 0 || index >= length) {
    error_set(ERROR_INDEX, "no batch %" PRId64 " in an epoch of %" PRId64, index, length);
    return NULL;
  }
  SCOPE;
  return enter_epoch(loader, epoch) ? scope_export(read_batch(loader, index)) : NULL;
}
