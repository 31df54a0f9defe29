/* Exercise "shard": a memory-mapped file. */
#include "forge/shard.h"
#include "shard_files.h"

Test(shard, reads_a_range_of_timesteps,
     .description = "How many elements come before timestep `start`?") {
  SCOPE;
  Shard *shard = shard_open(shard_file("range.safetensors", make_range(DTYPE_F32, SHAPE(4, 3))));
  CHECK_OK(shard_series(shard));
  CHECK_STRING(shape_text(shard_series(shard)->shape).text, "[4, 3]");
  CHECK_TENSOR_EXACT(shard_read(shard, 1, 3), F32(SHAPE(2, 3), 3, 4, 5, 6, 7, 8));
  CHECK_OK(shard_read(shard, 3, 4));
  CHECK_FAILS(shard_read(shard, 3, 5), ERROR_INDEX);
}

Test(shard, is_mapped_for_as_long_as_it_lives,
     .description = "Does a mapping need its descriptor? Who calls munmap?") {
  SCOPE;
  const char *path = shard_file("lifetime.safetensors", F64(SHAPE(2), 5, 6));
  int descriptors = descriptor_count();
  Tensor *steps = NULL;
  {
    SCOPE;
    Shard *shard = shard_open(path);
    CHECK_OK(shard);
    CHECK_TRUE(is_mapped(path));
    CHECK_INT(descriptor_count(), descriptors);
    steps = scope_export(shard_read(shard, 0, 2));
  }
  CHECK_FALSE(is_mapped(path));
  CHECK_VALUES(steps, 5, 6);
}

Test(shard, names_a_missing_or_damaged_file,
     .description = "Does the parser know the path? What is left to undo when it fails?") {
  SCOPE;
  CHECK_OK(shard_open(shard_file("sound.safetensors", F32(SHAPE(1), 0))));
  CHECK_FAILS(shard_open("missing.safetensors"), ERROR_IO, "missing.safetensors");
  const char *path = test_file("damaged.safetensors", "abc", 3);
  CHECK_FAILS(shard_open(path), ERROR_IO, path, "cannot be as short as 3 bytes");
  CHECK_FALSE(is_mapped(path));
}
