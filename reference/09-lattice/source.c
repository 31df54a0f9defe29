/* The source interface, and a source in memory. The contracts are in forge/source.h. */
#include "forge/source.h"

#include <inttypes.h>

// @exercise
Lattice *source_lattice(const Source *source) {
  return source == NULL ? NULL : source->type->lattice(source);
}

// @exercise
int64_t source_length(const Source *source) {
  return source == NULL ? -1 : source->type->length(source);
}

// @exercise
Tensor *source_read(Source *source, int64_t start, int64_t stop) {
  if (source == NULL) {
    return NULL;
  }
  int64_t length = source_length(source);
  if (start < 0 || start >= stop || stop > length) {
    error_set(ERROR_INDEX, "cannot read [%" PRId64 ", %" PRId64 ") of %" PRId64 " timesteps", start,
              stop, length);
    return NULL;
  }
  SCOPE;
  Tensor *steps = source->type->read(source, start, stop);
  if (steps == NULL || !lattice_check_series(source_lattice(source), steps->shape)) {
    return NULL;
  }
  if (steps->shape.dims[0] != stop - start) {
    error_set(ERROR_VALUE, "a source was asked for %" PRId64 " timesteps, and gave %s",
              stop - start, shape_text(steps->shape).text);
    return NULL;
  }
  return scope_export(steps);
}

// @solution
typedef struct {
  Source source;
  Lattice *lattice;
  Tensor *series;
} TensorSource;

// @solution
static Lattice *series_lattice(const Source *self) {
  return ((const TensorSource *)self)->lattice;
}

// @solution
static int64_t series_length(const Source *self) {
  return ((const TensorSource *)self)->series->shape.dims[0];
}

// @solution
static Tensor *series_read(Source *self, int64_t start, int64_t stop) {
  return view_slice(((TensorSource *)self)->series, 0, start, stop, 1);
}

// @solution
static void series_destroy(void *object) {
  TensorSource *self = object;
  object_release(self->lattice);
  object_release(self->series);
}

// @exercise
Source *tensor_source_new(Lattice *lattice, Tensor *series) {
  static const SourceType type = {
      .lattice = series_lattice, .length = series_length, .read = series_read};
  if (series == NULL || !lattice_check_series(lattice, series->shape)) {
    return NULL;
  }
  TensorSource *self = object_new(sizeof *self, series_destroy);
  self->source.type = &type;
  self->lattice = object_retain(lattice);
  self->series = object_retain(series);
  return &self->source;
}
