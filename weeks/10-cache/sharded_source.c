/* A source over many shards, few of them open. The contracts are in forge/sharded_source.h. */
#include "forge/sharded_source.h"

#include <inttypes.h>

#include "forge/lru.h"
#include "forge/shard.h"

Source *sharded_source_new(Lattice *lattice, const char *const paths[], int64_t count,
                           int64_t capacity) {
  TODO();
}

bool sharded_source_stats(const Source *sharded, ShardStats *stats) {
  TODO();
}

Tensor *sharded_source_groups(const Source *sharded, const Windows *windows) {
  TODO();
}
