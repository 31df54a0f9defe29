/* Week 10, sharded_source.c and group_shuffle.c: a series that is too large for memory.
 *
 * The functions that take a `sharded` source fail with ERROR_TYPE if it is another type. */
#pragma once

#include "forge/loader.h"
#include "forge/source.h"
#include "forge/windows.h"

/* ---- Exercise "sharded", in sharded_source.c ---- */

/* A source whose series is that of `count` shards (see shard.h), one after another. They may differ
 * in length. It retains `lattice`, and copies the paths. To check the shards, it opens each in turn
 * and closes it again, so at first none is open. The caller vouches that the whole series has a
 * shape that shape_numel accepts, so adding up the lengths cannot overflow.
 *
 * A read looks up each shard that it needs, once and in order of time, in an LRU cache of open
 * shards. Between calls at most `capacity` are open, and during one at most one more, however many
 * the read spans. The result is a contiguous COPY, which outlives the shards and the source.
 *
 * Fails with
 *   ERROR_VALUE  if `count` or `capacity` is below 1
 *   the error of shard_open, if it fails
 *   ERROR_VALUE  if a shard has no timesteps, or lattice_check_series refuses it, or its number of
 *                features is not the first shard's; the message has its path and its shape
 *   ERROR_TYPE   if a shard's dtype is not the first shard's; the message has its path
 * That is the series' `dtype`, not how it is stored, so F16, BF16 and F32 shards may be mixed.
 *
 * A read fails with ERROR_IO if shard_open now fails, or finds another shape or dtype than at
 * first; the message has the path. That look-up counts as a miss, and leaves the cache as it was.
 * The read's earlier look-ups stand, and the source can still be used. */
Source *sharded_source_new(Lattice *lattice, const char *const paths[], int64_t count,
                           int64_t capacity);

typedef struct {
  int64_t hits;   /* look-ups by reads that found their shard open */
  int64_t misses; /* those that did not */
} ShardStats;

/* Writes the counts so far to *stats. */
bool sharded_source_stats(const Source *sharded, ShardStats *stats);

/* ---- Exercise "shuffle" ---- */

/* In sharded_source.c. For each window, the number of the shard that holds its timestep x0, as an
 * i64 tensor [windows->count]. It opens no shard, and counts no look-up.
 *
 * Also fails with ERROR_INDEX if an x0 is not below the source's length. */
Tensor *sharded_source_groups(const Source *sharded, const Windows *windows);

/* In group_shuffle.c. A Shuffle that keeps each group together, so that an epoch is done with one
 * shard before it turns to the next. `context` is an i64 tensor [count] with any strides and any
 * values, and `order` holds 0 to count - 1 in any arrangement; number i is in the group context[i].
 *
 * Every order of the groups is equally likely, and so is every order within each group. It takes
 * O(count log count) time.
 *
 * Fails, changing nothing, with
 *   ERROR_TYPE   if the tensor is not i64
 *   ERROR_VALUE  if it has another shape; the message has that shape */
bool shuffle_by_group(int64_t order[], int64_t count, Random *random, void *context);
