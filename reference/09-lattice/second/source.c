/* The source interface, and a source in memory. The contracts are in forge/source.h. */
#include "forge/source.h"

#include <inttypes.h>

Lattice *source_lattice(const Source *source) {
  return source == NULL ? NULL : source->type->lattice(source);
}

int64_t source_length(const Source *source) {
  return source == NULL ? -1 : source->type->length(source);
}

static bool check_range(const Source *source, int64_t start, int64_t stop) {
  int64_t length = source_length(source);
  if (start < 0 || start >= stop || stop > length) {
    error_set(ERROR_INDEX, "cannot read [%" PRId64 ", %" PRId64 ") of %" PRId64 " timesteps", start,
              stop, length);
    return false;
  }
  return true;
}

static bool check_reply(const Source *source, const Tensor *reply, int64_t steps) {
  if (reply == NULL || !lattice_check_series(source_lattice(source), reply->shape)) {
    return false;
  }
  if (reply->shape.dims[0] != steps) {
    error_set(ERROR_VALUE, "a read of %" PRId64 " timesteps gave the shape %s", steps,
              shape_text(reply->shape).text);
    return false;
  }
  return true;
}

Tensor *source_read(Source *source, int64_t start, int64_t stop) {
  if (source == NULL || !check_range(source, start, stop)) {
    return NULL;
  }
  SCOPE;
  Tensor *reply = source->type->read(source, start, stop);
  return check_reply(source, reply, stop - start) ? scope_export(reply) : NULL;
}

/* ---- A source in memory ---- */

typedef struct {
  Source source;
  Lattice *lattice; /* retained */
  Tensor *series;   /* retained */
} TensorSource;

static Lattice *tensor_source_lattice(const Source *self) {
  return ((const TensorSource *)self)->lattice;
}

static int64_t tensor_source_length(const Source *self) {
  return ((const TensorSource *)self)->series->shape.dims[0];
}

static Tensor *tensor_source_read(Source *self, int64_t start, int64_t stop) {
  return view_slice(((TensorSource *)self)->series, 0, start, stop, 1);
}

static void tensor_source_destroy(void *object) {
  TensorSource *self = object;
  object_release(self->lattice);
  object_release(self->series);
}

Source *tensor_source_new(Lattice *lattice, Tensor *series) {
  static const SourceType type = {
      .lattice = tensor_source_lattice, .length = tensor_source_length, .read = tensor_source_read};
  if (series == NULL || !lattice_check_series(lattice, series->shape)) {
    return NULL;
  }
  TensorSource *self = object_new(sizeof *self, tensor_source_destroy);
  self->source.type = &type;
  self->lattice = object_retain(lattice);
  self->series = object_retain(series);
  return &self->source;
}
