/* Your own tests for week 10. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "forge/lru.h"
#include "forge/shard.h"
#include "forge/sharded_source.h"
#include "shard_files.h"

Test(my_cache, a_new_cache_is_empty) {
  SCOPE;
  Lru *cache = lru_new(3, NULL, NULL);
  CHECK_OK(cache);
  CHECK_INT(lru_length(cache), 0);
  CHECK_FALSE(lru_contains(cache, 0));
}

static void count_release(int64_t key, void *value, void *context) {
  ++*(int *)value;
}

Test(my_cache, each_value_is_released_exactly_once) {
  int releases[4] = {0};
  {
    SCOPE;
    Lru *cache = lru_new(2, count_release, NULL);
    lru_put(cache, 1, &releases[0]);
    lru_put(cache, 1, &releases[0]);
    lru_put(cache, 1, &releases[1]);
    lru_put(cache, 2, &releases[2]);
    lru_put(cache, 3, &releases[3]);
    CHECK_TRUE(lru_delete(cache, 2));
    CHECK_FALSE(lru_delete(cache, 2));
    CHECK_INT(releases[3], 0);
  }
  for (int i = 0; i < 4; i++) {
    CHECK_INT(releases[i], 1);
  }
}

Test(my_cache, the_order_survives_growth) {
  SCOPE;
  enum { COUNT = 50 };
  char values[COUNT];
  Lru *cache = lru_new(INT64_MAX, NULL, NULL);
  for (int i = 0; i < COUNT; i++) {
    lru_put(cache, -1024 * i, &values[i]);
  }
  CHECK_SAME(lru_get(cache, 0), &values[0]);
  int64_t keys[COUNT];
  void *listed[COUNT];
  LruItem items[COUNT];
  lru_keys(cache, keys);
  lru_values(cache, listed);
  lru_items(cache, items);
  CHECK_INT(keys[0], -1024);
  CHECK_SAME(listed[COUNT - 1], &values[0]);
  CHECK_SAME(items[1].value, &values[2]);
  CHECK_FAILS(lru_new(-1, NULL, NULL), ERROR_VALUE);
}

Test(my_cache, files_that_are_no_shards_are_named) {
  SCOPE;
  const char *paths[] = {
      "my-missing.safetensors",
      test_file("my-empty.safetensors", "", 0),
      test_file("my-damaged.safetensors", "abc", 3),
      tensors_file("my-other.safetensors", TENSORS({"other", F32(SHAPE(1), 0)})),
      shard_file("my-scalar.safetensors", F32(SHAPE(), 0)),
  };
  for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
    CHECK_FAILS(shard_open(paths[i]), ERROR_IO, paths[i]);
    CHECK_FALSE(is_mapped(paths[i]));
  }
}

Test(my_cache, a_shard_reads_only_what_it_has) {
  SCOPE;
  Shard *shard = shard_open(shard_file("my-rows.safetensors", make_range(DTYPE_I64, SHAPE(3, 2))));
  CHECK_TENSOR(shard_read(shard, 2, 3), I64(SHAPE(1, 2), 4, 5));
  CHECK_FAILS(shard_read(shard, -1, 1), ERROR_INDEX);
  CHECK_FAILS(shard_read(shard, 1, 1), ERROR_INDEX);
  CHECK_FAILS(shard_read(shard, 0, 4), ERROR_INDEX);
}

static Lattice *one_cell(void) {
  return lattice_new(NULL, SHAPE(), NULL);
}

/* Timestep t holds the one value t. */
static ShardFiles *three_shards(const char *name) {
  return SHARD_FILES(name, make_range(DTYPE_F32, SHAPE(12, 1)), 4, 3, 5);
}

static Source *open_source(const ShardFiles *files, int64_t capacity) {
  return sharded_source_new(one_cell(), files->paths, files->count, capacity);
}

Test(my_cache, a_read_may_span_more_shards_than_are_open) {
  SCOPE;
  const ShardFiles *files = three_shards("my-span");
  Source *source = open_source(files, 1);
  CHECK_VALUES(source_read(source, 3, 9), 3, 4, 5, 6, 7, 8);
  CHECK_VALUES(source_read(source, 11, 12), 11);
  CHECK_STRING(mapped_pattern(files), "..M");
  ShardStats stats = {0};
  CHECK_OK(sharded_source_stats(source, &stats));
  CHECK_INT(stats.hits, 1);
  CHECK_INT(stats.misses, 3);
}

Test(my_cache, shards_must_agree_with_the_first) {
  SCOPE;
  ShardFiles *files = three_shards("my-agree");
  CHECK_FAILS(open_source(files, 0), ERROR_VALUE);
  files->paths[1] = shard_file("my-wide.safetensors", F32(SHAPE(1, 2), 0, 0));
  CHECK_FAILS(open_source(files, 1), ERROR_VALUE, "my-wide", "[1, 2]");
  files->paths[1] = shard_file("my-flat.safetensors", F32(SHAPE(1), 0));
  CHECK_FAILS(open_source(files, 1), ERROR_VALUE, "my-flat", "[1]");
  files->paths[1] = shard_file("my-timeless.safetensors", make_range(DTYPE_F32, SHAPE(0, 1)));
  CHECK_FAILS(open_source(files, 1), ERROR_VALUE, "my-timeless", "[0, 1]");
  files->paths[1] = shard_file("my-double.safetensors", F64(SHAPE(1, 1), 0));
  CHECK_FAILS(open_source(files, 1), ERROR_TYPE, "my-double");
  files->paths[1] = "my-absent.safetensors";
  CHECK_FAILS(open_source(files, 1), ERROR_IO, "my-absent");
}

Test(my_cache, a_changed_shard_spoils_only_its_own_reads) {
  SCOPE;
  const ShardFiles *files = three_shards("my-changed");
  Source *source = open_source(files, 2);
  shard_file(files->paths[1], F32(SHAPE(1, 1), 0));
  CHECK_FAILS(source_read(source, 3, 5), ERROR_IO, files->paths[1]);
  test_file(files->paths[1], "abc", 3);
  CHECK_FAILS(source_read(source, 3, 5), ERROR_IO, files->paths[1]);
  CHECK_VALUES(source_read(source, 7, 8), 7);
}

Test(my_cache, a_window_belongs_to_the_shard_of_its_start) {
  SCOPE;
  Source *source = open_source(three_shards("my-groups"), 1);
  const Window items[] = {{3, 9, 9, 9}, {4, 5, 5, 5}, {11, 12, 12, 12}, {12, 13, 13, 13}};
  CHECK_TENSOR(sharded_source_groups(source, windows_new(items, 3)), I64(SHAPE(3), 0, 1, 2));
  CHECK_FAILS(sharded_source_groups(source, windows_new(items, 4)), ERROR_INDEX);
  Source *in_memory = tensor_source_new(one_cell(), F32(SHAPE(1, 1), 0));
  CHECK_FAILS(sharded_source_groups(in_memory, windows_new(items, 1)), ERROR_TYPE);
}

Test(my_cache, groups_may_have_any_numbers_and_strides) {
  SCOPE;
  Tensor *groups = scattered(I64(SHAPE(4), 1e18, -5, 1e18, -5));
  int64_t *order = counting_array(4);
  Random random = random_seeded(7);
  CHECK_OK(shuffle_by_group(order, 4, &random, groups));
  CHECK_PERMUTATION(order, 4);
  CHECK_INT(order[0] % 2, order[1] % 2);
  CHECK_FAILS(shuffle_by_group(order, 3, &random, groups), ERROR_VALUE, "[4]");
  CHECK_FAILS(shuffle_by_group(order, 4, &random, make_range(DTYPE_F32, SHAPE(4))), ERROR_TYPE);
}

Test(my_cache, null_passes_the_error_on) {
  SCOPE;
  CHECK_PASSES_ERROR_ON(shard_series(NULL));
  CHECK_PASSES_ERROR_ON(shard_read(NULL, 0, 1));
  CHECK_PASSES_ERROR_ON(sharded_source_new(NULL, (const char *[]){"unused"}, 1, 1));
  CHECK_PASSES_ERROR_ON(sharded_source_stats(NULL, &(ShardStats){0}));
  CHECK_PASSES_ERROR_ON(sharded_source_groups(NULL, windows_new(NULL, 0)));
}
