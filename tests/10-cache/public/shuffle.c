/* Exercise "shuffle": sharded_source_groups and shuffle_by_group. */
#include "forge/sharded_source.h"
#include "shard_files.h"

Test(shuffle, finds_the_shard_of_each_window,
     .description = "Which of a window's four numbers decides its group?") {
  SCOPE;
  const ShardFiles *files = SHARD_FILES("groups", make_range(DTYPE_F32, SHAPE(7, 1)), 2, 3, 2);
  Source *source = sharded_source_new(lattice_new(NULL, SHAPE(), NULL), files->paths, 3, 1);
  Windows *windows = windows_slide(7, (WindowOptions){.length = 1, .horizon = 1, .stride = 1});
  CHECK_TENSOR(sharded_source_groups(source, windows), I64(SHAPE(6), 0, 0, 1, 1, 1, 2));
}

Test(shuffle, keeps_groups_together, .description = "Must a group's numbers be neighbours?") {
  SCOPE;
  Tensor *groups = I64(SHAPE(8), 0, 1, 2, 0, 1, 2, 0, 0);
  int64_t *order = counting_array(8);
  Random random = random_seeded(1);
  CHECK_OK(shuffle_by_group(order, 8, &random, groups));
  CHECK_PERMUTATION(order, 8);
  CHECK_INT(group_run_count(order, groups), 3);
  CHECK_FAILS(shuffle_by_group(order, 7, &random, groups), ERROR_VALUE, "[8]");
}

Test(shuffle, large_sample_has_every_order,
     .description = "Are the groups shuffled, and also the numbers within each?") {
  SCOPE;
  Tensor *groups = I64(SHAPE(3), 0, 0, 1);
  Random random = random_seeded(2);
  int counts[4] = {0}; /* of 012, 102, 201 and 210 */
  for (int trial = 0; trial < 4000; trial++) {
    SCOPE;
    int64_t order[] = {0, 1, 2};
    shuffle_by_group(order, 3, &random, groups);
    counts[order[0] == 2 ? 2 + (order[1] == 1) : order[0] == 1]++;
  }
  CHECK_EVEN_COUNTS(counts, 4);
}
