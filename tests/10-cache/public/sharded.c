/* Exercise "sharded": one series in many files, few of them open. */
#include "forge/sharded_source.h"
#include "shard_files.h"

Test(sharded, reads_within_and_across_shards,
     .description = "Which part of each shard is needed, and where in the result does it go?") {
  SCOPE;
  Tensor *series = make_range(DTYPE_F32, SHAPE(9, 2, 1));
  Source *source = open_files(SHARD_FILES("across", series, 3, 2, 4), 2, 2);
  CHECK_OK(source);
  CHECK_INT(source_length(source), 9);
  CHECK_TENSOR_EXACT(source_read(source, 6, 8), F32(SHAPE(2, 2, 1), 12, 13, 14, 15));
  CHECK_TENSOR_EXACT(source_read(source, 2, 6), view_slice(series, 0, 2, 6, 1));
}

Test(sharded, keeps_the_latest_shards_open,
     .description = "When the cache evicts a shard, does anything else still hold it?") {
  SCOPE;
  const ShardFiles *files = SHARD_FILES("latest", make_range(DTYPE_F32, SHAPE(6, 1, 1)), 2, 2, 2);
  Source *source = open_files(files, 1, 2);
  CHECK_STRING(mapped_pattern(files), "...");
  CHECK_OK(source_read(source, 0, 1) && source_read(source, 2, 3) && source_read(source, 1, 2));
  CHECK_STRING(mapped_pattern(files), "MM.");
  CHECK_OK(source_read(source, 4, 5));
  CHECK_STRING(mapped_pattern(files), "M.M");
  CHECK_INT(stats_of(source).hits, 1);
  CHECK_INT(stats_of(source).misses, 3);
}

Test(sharded, a_slice_outlives_its_shard,
     .description = "Whose memory does the result of a read point at?") {
  SCOPE;
  Source *source = open_files(SHARD_FILES("outlive", F64(SHAPE(2, 1, 1), 5, 6), 1, 1), 1, 1);
  Tensor *first = source_read(source, 0, 1);
  CHECK_VALUES(source_read(source, 1, 2), 6);
  CHECK_VALUES(first, 5);
}

Test(sharded, names_a_shard_that_does_not_fit,
     .description = "Is every shard checked before the first read, or only the first?") {
  SCOPE;
  ShardFiles *files = SHARD_FILES("misfit", make_range(DTYPE_F32, SHAPE(4, 2, 1)), 2, 2);
  CHECK_OK(open_files(files, 2, 1));
  files->paths[1] = shard_file("wider.safetensors", make_range(DTYPE_F32, SHAPE(2, 3, 1)));
  CHECK_FAILS(open_files(files, 2, 1), ERROR_VALUE, "wider.safetensors", "[2, 3, 1]");
  files->paths[1] = "absent.safetensors";
  CHECK_FAILS(open_files(files, 2, 1), ERROR_IO, "absent.safetensors");
}
