/* A memory-mapped safetensors file. The contracts are in forge/shard.h. */
#include "forge/shard.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#include "forge/files.h"

Shard *shard_open(const char *path) {
  TODO();
}

const StoredTensor *shard_series(const Shard *shard) {
  TODO();
}

Tensor *shard_read(const Shard *shard, int64_t start, int64_t stop) {
  TODO();
}
