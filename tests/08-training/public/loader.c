/* Exercise "loader": shuffling and batching. */
#include "forge/loader.h"

#include <string.h>

#include "samples.h"

static Tensor *ids(Loader *loader, int64_t epoch, int64_t index) {
  return dict_get(loader_batch(loader, epoch, index), "id");
}

Test(loader, keeps_a_short_last_batch,
     .description = "How many batches do 5 items make, two at a time?") {
  SCOPE;
  Loader *loader = loader_new(&spy_dataset(5)->dataset, (LoaderOptions){.batch_size = 2});
  CHECK_INT(loader_length(loader), 3);
  CHECK_VALUES(ids(loader, 0, 0), 0, 1);
  CHECK_VALUES(ids(loader, 0, 1), 2, 3);
  CHECK_SAMPLE(loader_batch(loader, 0, 2),
               TENSORS({"id", I64(SHAPE(1), 4)}, {"pair", F32(SHAPE(1, 2), 4, -4)}));
}

Test(loader, drops_it_if_asked,
     .description = "Can the batch that was dropped still be asked for?") {
  SCOPE;
  LoaderOptions options = {.batch_size = 2, .drop_last = true};
  Loader *loader = loader_new(&spy_dataset(5)->dataset, options);
  CHECK_INT(loader_length(loader), 2);
  CHECK_VALUES(ids(loader, 0, 1), 2, 3);
  CHECK_FAILS(loader_batch(loader, 0, 2), ERROR_INDEX, "2");
  CHECK_FAILS(loader_new(&spy_dataset(5)->dataset, (LoaderOptions){.batch_size = 0}), ERROR_VALUE);
}

Test(loader, large_shuffle_is_uniform,
     .description = "Among which positions may each swap choose? May an item stay put?") {
  SCOPE;
  Random random = random_seeded(1);
  int counts[6] = {0};
  for (int trial = 0; trial < 24000; trial++) {
    int64_t order[] = {0, 1, 2};
    bool shuffled = shuffle_uniform(order, 3, &random, NULL);
    if (trial < 10 || !shuffled) { /* checking every trial would be slow */
      CHECK_OK(shuffled);
      CHECK_PERMUTATION(order, 3);
    }
    counts[order[0] % 3 * 2 + (order[1] > order[2])]++;
  }
  CHECK_EVEN_COUNTS(counts, 6);
}

Test(loader, reshuffles_each_epoch,
     .description = "What does the generator of an epoch depend on?") {
  SCOPE;
  LoaderOptions options = {.batch_size = 16, .shuffle = shuffle_uniform, .seed = 3};
  Loader *loader = loader_new(&spy_dataset(16)->dataset, options);
  Tensor *first = ids(loader, 0, 0);
  Tensor *second = ids(loader, 1, 0);
  CHECK_SHAPE(first, SHAPE(16));
  CHECK_SHAPE(second, SHAPE(16));
  CHECK_PERMUTATION(address_at(first, 0), 16);
  CHECK_PERMUTATION(address_at(second, 0), 16);
  CHECK_TRUE(memcmp(address_at(first, 0), address_at(second, 0), sizeof(int64_t[16])) != 0);
  CHECK_TENSOR(ids(loader, 0, 0), first);
}

Test(loader, keeps_inputs_and_labels_together,
     .description = "Is there one order for the whole sample, and for the whole epoch?") {
  SCOPE;
  LoaderOptions options = {.batch_size = 4, .shuffle = shuffle_uniform};
  Loader *loader = loader_new(&spy_dataset(12)->dataset, options);
  int64_t seen[12];
  for (int i = 0; i < 3; i++) {
    const Sample *batch = loader_batch(loader, 0, i);
    for (int row = 0; row < 4; row++) {
      seen[4 * i + row] = (int64_t)value_at(dict_get(batch, "id"), row);
      CHECK_NEAR(value_at(dict_get(batch, "pair"), 2 * row), seen[4 * i + row], 0);
    }
  }
  CHECK_PERMUTATION(seen, 12);
}
