/* Exercise "loader": other data, and the corners. */
#include "forge/loader.h"

#include <string.h>

#include "samples.h"

static Tensor *ids(Loader *loader, int64_t epoch, int64_t index) {
  return dict_get(loader_batch(loader, epoch, index), "id");
}

static int64_t batches_of(int64_t items, int64_t batch_size, bool drop_last) {
  LoaderOptions options = {.batch_size = batch_size, .drop_last = drop_last};
  return loader_length(loader_new(&spy_dataset(items)->dataset, options));
}

Test(loader, counts_batches,
     .description =
         "What if the items fill the batches exactly, or not even one? Can your sum overflow?") {
  SCOPE;
  CHECK_INT(batches_of(6, 3, false), 2);
  CHECK_INT(batches_of(6, 3, true), 2);
  CHECK_INT(batches_of(6, 1, false), 6);
  CHECK_INT(batches_of(2, 3, false), 1);
  CHECK_INT(batches_of(2, 3, true), 0);
  CHECK_INT(batches_of(0, 3, false), 0);
  CHECK_INT(batches_of(2, INT64_MAX, false), 1);
}

static Loader *shuffled(uint64_t seed, int64_t batch_size) {
  LoaderOptions options = {.batch_size = batch_size, .shuffle = shuffle_uniform, .seed = seed};
  return loader_new(&spy_dataset(14)->dataset, options);
}

Test(loader, forgets_earlier_calls,
     .description = "Does each epoch start again from 0, 1, 2, ... and a fresh generator?") {
  SCOPE;
  Loader *used = shuffled(5, 4);
  CHECK_OK(ids(used, 0, 0) && ids(used, 1, 3) && ids(used, 2, 0));
  CHECK_TENSOR(ids(used, 2, 1), ids(shuffled(5, 4), 2, 1));
  CHECK_TENSOR(ids(used, 1, 2), ids(shuffled(5, 4), 1, 2));
}

Test(loader, gives_each_seed_and_epoch_its_own_order,
     .description = "Can two different pairs of seed and epoch give one generator?") {
  SCOPE;
  const Tensor *orders[6];
  for (int i = 0; i < 6; i++) {
    orders[i] = ids(shuffled(i / 2, 14), i % 2, 0);
    CHECK_SHAPE(orders[i], SHAPE(14));
    for (int j = 0; j < i; j++) {
      CHECK_TRUE(memcmp(address_at(orders[i], 0), address_at(orders[j], 0), sizeof(int64_t[14])) !=
                 0);
    }
  }
}

static int shuffles;

/* Rotates the order by context[0] places. If that is negative, it spoils the order and fails. */
static bool rotate(int64_t order[], int64_t count, Random *random, void *context) {
  (void)random;
  shuffles++;
  int64_t places = (int64_t)value_at(context, 0);
  for (int64_t i = 0; i < count; i++) {
    CHECK_INT(order[i], i);
    order[i] = places < 0 ? 0 : (i + places) % count;
  }
  if (places < 0) {
    error_set(ERROR_KEY, "no order");
  }
  return places >= 0;
}

static Loader *rotating_loader(void) {
  SCOPE;
  LoaderOptions options = {.batch_size = 2, .shuffle = rotate, .context = I64(SHAPE(), 3)};
  return scope_export(loader_new(&spy_dataset(5)->dataset, options));
}

Test(loader, calls_any_shuffle_once_an_epoch,
     .description = "Are the dataset and the context retained, and the order kept?") {
  SCOPE;
  shuffles = 0;
  Loader *loader = rotating_loader();
  CHECK_VALUES(ids(loader, 4, 0), 3, 4);
  int after_first_batch = shuffles;
  CHECK_VALUES(ids(loader, 4, 2), 2);
  CHECK_VALUES(ids(loader, 4, 1), 0, 1);
  CHECK_INT(shuffles, after_first_batch);
}

Test(loader, survives_a_failed_shuffle,
     .description = "After a shuffle has failed half way, which epoch is your order for?") {
  SCOPE;
  Tensor *places = I64(SHAPE(), 1);
  LoaderOptions options = {.batch_size = 3, .shuffle = rotate, .context = places};
  Loader *loader = loader_new(&spy_dataset(3)->dataset, options);
  for (int retry = 0; retry < 2; retry++) {
    CHECK_VALUES(ids(loader, 0, 0), 1, 2, 0);
    set_value_at(places, 0, -1);
    CHECK_FAILS(loader_batch(loader, 1, 0), ERROR_KEY, "no order");
    set_value_at(places, 0, 1);
    CHECK_VALUES(ids(loader, retry, 0), 1, 2, 0);
  }
}

Test(loader, reads_lazily_and_leaves_only_the_batch,
     .description = "When are items read, and which scope owns them?") {
  SCOPE;
  SpyDataset *spy = spy_dataset(7);
  spy->extra = F32(SHAPE(), 0);
  Loader *loader = loader_new(&spy->dataset, (LoaderOptions){.batch_size = 3});
  CHECK_INT(spy->reads, 0);
  CHECK_VALUES(ids(loader, 0, 1), 3, 4, 5);
  CHECK_INT(spy->reads, 3);
  CHECK_REFS(spy->extra, 1);
}

Test(loader, reports_bad_batches,
     .description = "Is everything freed when an item fails or a batch is ragged?") {
  SCOPE;
  SpyDataset *spy = spy_dataset(9);
  spy->failing = 1;
  spy->ragged = 5;
  Loader *loader = loader_new(&spy->dataset, (LoaderOptions){.batch_size = 3});
  CHECK_FAILS(loader_batch(loader, 0, 0), ERROR_IO, "unreadable");
  CHECK_FAILS(loader_batch(loader, 0, 1), ERROR_VALUE, "pair", "[2]", "[3]");
  CHECK_FAILS(loader_batch(loader, 0, -1), ERROR_INDEX, "-1");
  CHECK_FAILS(loader_batch(loader, -1, 2), ERROR_VALUE);
  CHECK_VALUES(ids(loader, 0, 2), 6, 7, 8);
  CHECK_PASSES_ERROR_ON(loader_new(NULL, (LoaderOptions){.batch_size = 1}));
  CHECK_PASSES_ERROR_ON(loader_length(NULL) != -1);
  CHECK_PASSES_ERROR_ON(loader_batch(NULL, 0, 0));
}

Test(loader, large_shuffle_takes_linear_time,
     .description = "Does one swap for each position suffice? What about no positions?") {
  SCOPE;
  Random random = random_seeded(2);
  enum { COUNT = 500000 };
  int64_t *order = counting_array(COUNT);
  CHECK_OK(shuffle_uniform(order, 0, &random, NULL) && shuffle_uniform(order, 1, &random, NULL));
  CHECK_OK(shuffle_uniform(order, COUNT, &random, NULL));
  CHECK_PERMUTATION(order, COUNT);
  int origins[2] = {0};
  for (int i = 0; i < 1000; i++) {
    origins[order[i] < COUNT / 2]++;
  }
  CHECK_EVEN_COUNTS(origins, 2);
}
