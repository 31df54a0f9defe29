/* A memory-mapped safetensors file. The contracts are in forge/shard.h. */
#include "forge/shard.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#include "forge/files.h"

// @solution
struct Shard {
  Object object;
  void *bytes;
  size_t size;
  SafetensorsHeader *header;
  const StoredTensor *series; /* part of the header */
};

// @solution
static void shard_destroy(void *object) {
  Shard *shard = object;
  munmap(shard->bytes, shard->size);
  object_release(shard->header);
}

// @solution
/* A mapping outlives the descriptor that it was made from. */
static void *map_file(const char *path, size_t *size) {
  FILE *file = file_open(path, size);
  if (file == NULL) {
    return NULL;
  }
  void *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (bytes == MAP_FAILED) {
    error_set(ERROR_IO, "cannot map %s: %s", path, *size == 0 ? "it is empty" : strerror(errno));
    bytes = NULL;
  }
  fclose(file);
  return bytes;
}

// @exercise
Shard *shard_open(const char *path) {
  size_t size = 0;
  void *bytes = map_file(path, &size);
  if (bytes == NULL) {
    return NULL;
  }
  /* On failure, this scope destroys the shard, which unmaps the file. */
  SCOPE;
  Shard *shard = object_new(sizeof *shard, shard_destroy);
  shard->bytes = bytes;
  shard->size = size;
  shard->header = object_retain(safetensors_parse(bytes, size));
  shard->series = safetensors_find(shard->header, SHARD_TENSOR_NAME);
  if (shard->series == NULL) {
    error_set(ERROR_IO, "cannot read the shard %s: %s", path, error_message());
    return NULL;
  }
  if (shard->series->shape.rank == 0) {
    error_set(ERROR_IO, "cannot read the shard %s: its series is a scalar", path);
    return NULL;
  }
  return scope_export(shard);
}

// @exercise
const StoredTensor *shard_series(const Shard *shard) {
  return shard == NULL ? NULL : shard->series;
}

// @exercise
Tensor *shard_read(const Shard *shard, int64_t start, int64_t stop) {
  if (shard == NULL) {
    return NULL;
  }
  Shape shape = shard->series->shape;
  if (start < 0 || start >= stop || stop > shape.dims[0]) {
    error_set(ERROR_INDEX, "cannot read [%" PRId64 ", %" PRId64 ") of the shard %s", start, stop,
              shape_text(shape).text);
    return NULL;
  }
  int64_t per_step = shard->series->count / shape.dims[0];
  shape.dims[0] = stop - start;
  Tensor *steps = tensor_empty(shape, shard->series->dtype);
  safetensors_copy(tensor_data(steps), shard->bytes, shard->series, start * per_step,
                   tensor_numel(steps));
  return steps;
}
