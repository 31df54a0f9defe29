/* Week 10, shard.c: one stretch of a series, in a memory-mapped file. Exercise "shard".
 *
 * A shard is a safetensors file with a tensor named "series", whose first axis is time. Other
 * tensors in it are ignored. checkpoint_save writes such files. */
#pragma once

#include "forge/ops.h"
#include "forge/safetensors.h"

#define SHARD_TENSOR_NAME "series"

/* An object. Its members are your own design. */
typedef struct Shard Shard;

/* Maps the file at `path` into memory with mmap, and parses its header. It does not read the data,
 * and leaves no file descriptor open. The file stays mapped until the shard is destroyed.
 *
 * Fails, leaving nothing open or mapped, with ERROR_IO if the file cannot be opened or mapped, is
 * empty or damaged, has no such tensor, or has a scalar for it. The message has the path, and the
 * whole message of safetensors_parse if that failed. */
Shard *shard_open(const char *path);

/* The header's entry for the series, borrowed from the shard. Fails only if `shard` is NULL. */
const StoredTensor *shard_series(const Shard *shard);

/* A contiguous COPY of the timesteps [start, stop), which outlives the shard. Its dtype is the
 * series' `dtype`, so F16 and BF16 become f32.
 *
 * Fails with ERROR_INDEX unless 0 <= start < stop <= the size of the first axis. */
Tensor *shard_read(const Shard *shard, int64_t start, int64_t stop);
