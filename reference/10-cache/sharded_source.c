/* A source over many shards, few of them open. The contracts are in forge/sharded_source.h. */
#include "forge/sharded_source.h"

#include <inttypes.h>

#include "forge/lru.h"
#include "forge/shard.h"

// @solution
typedef struct {
  Source source;
  Lattice *lattice;
  int64_t count;
  char **paths;
  int64_t *starts; /* [count + 1]: shard i holds the timesteps [starts[i], starts[i + 1]) */
  Shape shape;     /* the first shard's */
  DType dtype;
  Lru *open; /* from a shard's number to the retained Shard */
  ShardStats stats;
} ShardedSource;

// @solution
static Shape with_steps(Shape shape, int64_t steps) {
  shape.dims[0] = steps;
  return shape;
}

// @solution
/* The last shard that starts at or before `step`. */
static int64_t find_shard(const ShardedSource *self, int64_t step) {
  int64_t low = 0;
  int64_t high = self->count;
  while (high - low > 1) {
    int64_t middle = low + (high - low) / 2;
    if (self->starts[middle] <= step) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

// @solution
/* The shard is borrowed from the cache. */
static Shard *look_up(ShardedSource *self, int64_t index) {
  Shard *shard = lru_get(self->open, index);
  if (shard != NULL) {
    self->stats.hits++;
    return shard;
  }
  self->stats.misses++;
  shard = shard_open(self->paths[index]);
  if (shard == NULL) {
    return NULL;
  }
  Shape expected = with_steps(self->shape, self->starts[index + 1] - self->starts[index]);
  if (!shape_equal(shard_series(shard)->shape, expected) ||
      shard_series(shard)->dtype != self->dtype) {
    error_set(ERROR_IO, "the shard %s has changed: it was %s %s", self->paths[index],
              dtype_name(self->dtype), shape_text(expected).text);
    return NULL;
  }
  lru_put(self->open, index, object_retain(shard));
  return shard;
}

// @solution
static Tensor *sharded_read(Source *source, int64_t start, int64_t stop) {
  ShardedSource *self = (ShardedSource *)source;
  Tensor *steps = tensor_empty(with_steps(self->shape, stop - start), self->dtype);
  for (int64_t index = find_shard(self, start); self->starts[index] < stop; index++) {
    /* Without a scope for each shard, evicted ones would stay mapped until the read ends. */
    SCOPE;
    int64_t first = self->starts[index];
    int64_t from = start > first ? start : first;
    int64_t to = stop < self->starts[index + 1] ? stop : self->starts[index + 1];
    const Tensor *part = shard_read(look_up(self, index), from - first, to - first);
    if (!raw_copy_into(view_slice(steps, 0, from - start, to - start, 1), part)) {
      return NULL;
    }
  }
  return steps;
}

// @solution
static Lattice *sharded_lattice(const Source *source) {
  return ((const ShardedSource *)source)->lattice;
}

// @solution
static int64_t sharded_length(const Source *source) {
  const ShardedSource *self = (const ShardedSource *)source;
  return self->starts[self->count];
}

// @solution
static const SourceType SHARDED = {
    .lattice = sharded_lattice, .length = sharded_length, .read = sharded_read};

// @solution
static void release_shard(int64_t index, void *shard, void *context) {
  (void)index;
  (void)context;
  object_release(shard);
}

// @solution
static void sharded_destroy(void *object) {
  ShardedSource *self = object;
  for (int64_t i = 0; i < self->count; i++) {
    free(self->paths[i]);
  }
  free(self->paths);
  free(self->starts);
  object_release(self->lattice);
  object_release(self->open);
}

// @solution
static bool append_shard(ShardedSource *self, const char *path) {
  SCOPE;
  const StoredTensor *series = shard_series(shard_open(path));
  if (series == NULL) {
    return false;
  }
  if (self->count == 0) {
    self->shape = series->shape;
    self->dtype = series->dtype;
  }
  int64_t steps = series->shape.dims[0];
  if (steps == 0 || !lattice_check_series(self->lattice, series->shape) ||
      !shape_equal(series->shape, with_steps(self->shape, steps))) {
    error_set(ERROR_VALUE,
              "the shard %s is %s, but needs a timestep, the lattice %s and the first's features",
              path, shape_text(series->shape).text, shape_text(self->lattice->shape).text);
    return false;
  }
  if (series->dtype != self->dtype) {
    error_set(ERROR_TYPE, "the shard %s is %s, but the first is %s", path,
              dtype_name(series->dtype), dtype_name(self->dtype));
    return false;
  }
  self->paths[self->count] = checked_strdup(path);
  self->starts[self->count + 1] = self->starts[self->count] + steps;
  self->count++;
  return true;
}

// @exercise
Source *sharded_source_new(Lattice *lattice, const char *const paths[], int64_t count,
                           int64_t capacity) {
  if (lattice == NULL) {
    return NULL;
  }
  if (count < 1 || capacity < 1) {
    error_set(ERROR_VALUE, "count and capacity must be at least 1, got %" PRId64 " and %" PRId64,
              count, capacity);
    return NULL;
  }
  SCOPE;
  ShardedSource *self = object_new(sizeof *self, sharded_destroy);
  self->source.type = &SHARDED;
  self->lattice = object_retain(lattice);
  self->count = 0;
  self->paths = checked_malloc(count, sizeof *self->paths);
  self->starts = checked_calloc(count + 1, sizeof *self->starts);
  self->open = object_retain(lru_new(capacity, release_shard, NULL));
  self->stats = (ShardStats){0};
  for (int64_t i = 0; i < count; i++) {
    if (!append_shard(self, paths[i])) {
      return NULL;
    }
  }
  return scope_export(self);
}

// @solution
static const ShardedSource *as_sharded(const Source *source) {
  if (source != NULL && source->type != &SHARDED) {
    error_set(ERROR_TYPE, "this source is not a sharded source");
    return NULL;
  }
  return (const ShardedSource *)source;
}

// @exercise
bool sharded_source_stats(const Source *sharded, ShardStats *stats) {
  const ShardedSource *self = as_sharded(sharded);
  if (self == NULL) {
    return false;
  }
  *stats = self->stats;
  return true;
}

// @exercise
Tensor *sharded_source_groups(const Source *sharded, const Windows *windows) {
  const ShardedSource *self = windows == NULL ? NULL : as_sharded(sharded);
  if (self == NULL) {
    return NULL;
  }
  Tensor *groups = tensor_empty(SHAPE(windows->count), DTYPE_I64);
  int64_t *numbers = tensor_data(groups);
  for (int64_t i = 0; i < windows->count; i++) {
    if (windows->items[i].x0 >= sharded_length(sharded)) {
      error_set(ERROR_INDEX, "window %" PRId64 " starts after the source ends", i);
      return NULL;
    }
    numbers[i] = find_shard(self, windows->items[i].x0);
  }
  return groups;
}
