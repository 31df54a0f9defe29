/* Week 8, loader.c: from a dataset to shuffled batches. Exercise "loader".
 *
 *   Loader *loader = loader_new(dataset, (LoaderOptions){.batch_size = 128,
 *                                                        .shuffle = shuffle_uniform});
 *   for (int64_t i = 0; i < loader_length(loader); i++) {
 *     SCOPE;
 *     Sample *batch = loader_batch(loader, epoch, i);
 *   }
 *
 * A batch depends only on the dataset, the options, the epoch and its index, never on earlier
 * calls. So a run can be resumed at any step, and the loader has no state to save. */
#pragma once

#include "forge/dataset.h"

/* Rearranges the `count` numbers in `order`, drawing only from `random`; or returns false, with an
 * error set. */
typedef bool (*Shuffle)(int64_t order[], int64_t count, Random *random, void *context);

/* A Shuffle that makes every arrangement equally likely, in linear time. `count` may be 0. It
 * ignores `context`, and cannot fail.
 *
 * Python: random.shuffle(order) */
bool shuffle_uniform(int64_t order[], int64_t count, Random *random, void *context);

typedef struct {
  int64_t batch_size;
  bool drop_last;  /* whether to leave out a last batch that is not full */
  Shuffle shuffle; /* or NULL, to take the items in order */
  void *context;   /* for `shuffle`: any object, or NULL */
  uint64_t seed;
} LoaderOptions;

/* An object. Its members are your own design. */
typedef struct Loader Loader;

/* A loader that retains `dataset`, which may be empty, and options.context. It reads no item.
 *
 * Fails with ERROR_VALUE if the batch size is below 1.
 *
 * PyTorch: utils.data.DataLoader(dataset, batch_size, shuffle, drop_last=drop_last) */
Loader *loader_new(Dataset *dataset, LoaderOptions options);

/* The number of batches in an epoch. Fails, returning -1, only if `loader` is NULL.
 *
 * PyTorch: len(loader) */
int64_t loader_length(const Loader *loader);

/* Batch number `index` of an epoch: the items from position index * batch_size on in the epoch's
 * order, each read once and in that order, and collated. Only the batch is left in the caller's
 * scope.
 *
 * An epoch's order is 0, 1, 2, ... after one call of `shuffle`, with a generator that depends on
 * the seed and the epoch alone. Each pair of them gives another order: seed 1 in epoch 0 is not
 * seed 0 in epoch 1. The order is kept while calls stay in that epoch, so they do not shuffle
 * again.
 *
 * Fails with
 *   ERROR_VALUE  if `epoch` is negative
 *   ERROR_INDEX  unless 0 <= index < loader_length; the message has the index
 *   the error of `shuffle`, dataset_item or collate, if one fails; the loader can still be used */
Sample *loader_batch(Loader *loader, int64_t epoch, int64_t index);
