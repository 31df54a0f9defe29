/* A source over many shards, few of them open. The contracts are in forge/sharded_source.h. */
#include "forge/sharded_source.h"

#include <inttypes.h>

#include "forge/lru.h"
#include "forge/shard.h"

/* A shard's file, and the timesteps [start, stop) that it holds. */
typedef struct {
  char *path;
  int64_t start;
  int64_t stop;
} Part;

typedef struct {
  Source source;
  Lattice *lattice; /* retained */
  Lru *open_shards; /* retained; from a part's number to its Shard, which is retained too */
  ShardStats stats;
  DType dtype; /* of the first shard */
  Shape shape; /* likewise; the others differ only in their first axis */
  Part *parts;
  int64_t part_count;
} ShardedSource;

static int64_t total_steps(const ShardedSource *self) {
  return self->part_count == 0 ? 0 : self->parts[self->part_count - 1].stop;
}

static Shape shape_for_steps(const ShardedSource *self, int64_t steps) {
  Shape shape = self->shape;
  shape.dims[0] = steps;
  return shape;
}

/* The number of the part that holds a timestep, which must exist. */
static int64_t part_holding(const ShardedSource *self, int64_t step) {
  int64_t low = 0;
  int64_t high = self->part_count - 1;
  while (low < high) {
    int64_t middle = low + (high - low) / 2;
    if (step < self->parts[middle].stop) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/* ---- Reading ---- */

static Shard *reopen(const ShardedSource *self, Part part) {
  Shard *shard = shard_open(part.path);
  if (shard == NULL) {
    return NULL;
  }
  const StoredTensor *series = shard_series(shard);
  Shape expected = shape_for_steps(self, part.stop - part.start);
  if (series->dtype != self->dtype || !shape_equal(series->shape, expected)) {
    error_set(ERROR_IO, "%s has changed from %s %s to %s %s", part.path, dtype_name(self->dtype),
              shape_text(expected).text, dtype_name(series->dtype), shape_text(series->shape).text);
    return NULL;
  }
  return shard;
}

static Shard *look_up(ShardedSource *self, int64_t number) {
  Shard *shard = lru_get(self->open_shards, number);
  if (shard != NULL) {
    self->stats.hits++;
    return shard;
  }
  self->stats.misses++;
  shard = reopen(self, self->parts[number]);
  if (shard != NULL) {
    lru_put(self->open_shards, number, object_retain(shard));
  }
  return shard;
}

/* Fills the rows of `result`, which stands for [start, stop), that lie in one part. */
static bool copy_overlap(ShardedSource *self, int64_t number, Tensor *result, int64_t start,
                         int64_t stop) {
  SCOPE; /* or a long read would keep every shard that it opened mapped to its end */
  Part part = self->parts[number];
  int64_t from = start > part.start ? start : part.start;
  int64_t to = stop < part.stop ? stop : part.stop;
  Tensor *steps = shard_read(look_up(self, number), from - part.start, to - part.start);
  return raw_copy_into(view_slice(result, 0, from - start, to - start, 1), steps);
}

static Tensor *sharded_read(Source *source, int64_t start, int64_t stop) {
  ShardedSource *self = (ShardedSource *)source;
  Tensor *result = tensor_empty(shape_for_steps(self, stop - start), self->dtype);
  int64_t last = part_holding(self, stop - 1);
  for (int64_t number = part_holding(self, start); number <= last; number++) {
    if (!copy_overlap(self, number, result, start, stop)) {
      return NULL;
    }
  }
  return result;
}

static Lattice *sharded_lattice(const Source *source) {
  return ((const ShardedSource *)source)->lattice;
}

static int64_t sharded_length(const Source *source) {
  return total_steps((const ShardedSource *)source);
}

static const SourceType SHARDED = {
    .lattice = sharded_lattice, .length = sharded_length, .read = sharded_read};

/* ---- Making the source ---- */

static void release_shard(int64_t number, void *shard, void *context) {
  object_release(shard);
}

static void sharded_destroy(void *object) {
  ShardedSource *self = object;
  object_release(self->lattice);
  object_release(self->open_shards);
  for (int64_t i = 0; i < self->part_count; i++) {
    free(self->parts[i].path);
  }
  free(self->parts);
}

/* Whether a shard's series can follow the parts so far. The caller adds the path to an error. */
static bool check_continues(const ShardedSource *self, const StoredTensor *series) {
  int64_t steps = series->shape.dims[0];
  if (!lattice_check_series(self->lattice, series->shape)) {
    return false;
  }
  if (steps == 0 || steps > INT64_MAX - total_steps(self)) {
    error_set(ERROR_VALUE, "%s has %s timesteps", shape_text(series->shape).text,
              steps == 0 ? "no" : "too many");
    return false;
  }
  if (!shape_equal(series->shape, shape_for_steps(self, steps))) {
    error_set(ERROR_VALUE, "%s has another number of features than the first shard, %s",
              shape_text(series->shape).text, shape_text(self->shape).text);
    return false;
  }
  if (series->dtype != self->dtype) {
    error_set(ERROR_TYPE, "it is %s, but the first shard is %s", dtype_name(series->dtype),
              dtype_name(self->dtype));
    return false;
  }
  return true;
}

static bool add_part(ShardedSource *self, const char *path) {
  SCOPE; /* closes the shard again */
  const StoredTensor *series = shard_series(shard_open(path));
  if (series == NULL) {
    return false;
  }
  if (self->part_count == 0) {
    self->dtype = series->dtype;
    self->shape = series->shape;
  }
  if (!check_continues(self, series)) {
    error_set(error_kind(), "%s does not fit: %s", path, error_message());
    return false;
  }
  int64_t start = total_steps(self);
  self->parts[self->part_count++] =
      (Part){.path = checked_strdup(path), .start = start, .stop = start + series->shape.dims[0]};
  return true;
}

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
  self->open_shards = object_retain(lru_new(capacity, release_shard, NULL));
  self->stats = (ShardStats){0};
  self->parts = checked_malloc((size_t)count, sizeof *self->parts);
  self->part_count = 0;
  for (int64_t i = 0; i < count; i++) {
    if (!add_part(self, paths[i])) {
      return NULL;
    }
  }
  return scope_export(&self->source);
}

/* ---- Questions for a sharded source alone ---- */

static const ShardedSource *as_sharded(const Source *source) {
  if (source != NULL && source->type != &SHARDED) {
    error_set(ERROR_TYPE, "the source is not a sharded source");
    return NULL;
  }
  return (const ShardedSource *)source;
}

bool sharded_source_stats(const Source *sharded, ShardStats *stats) {
  const ShardedSource *self = as_sharded(sharded);
  if (self == NULL) {
    return false;
  }
  *stats = self->stats;
  return true;
}

Tensor *sharded_source_groups(const Source *sharded, const Windows *windows) {
  const ShardedSource *self = windows == NULL ? NULL : as_sharded(sharded);
  if (self == NULL) {
    return NULL;
  }
  Tensor *groups = tensor_empty(SHAPE(windows->count), DTYPE_I64);
  int64_t *numbers = tensor_data(groups);
  for (int64_t i = 0; i < windows->count; i++) {
    int64_t x0 = windows->items[i].x0;
    if (x0 >= total_steps(self)) {
      error_set(ERROR_INDEX, "a window starts at %" PRId64 ", past all %" PRId64 " timesteps", x0,
                total_steps(self));
      return NULL;
    }
    numbers[i] = part_holding(self, x0);
  }
  return groups;
}
