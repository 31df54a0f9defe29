/* The spy source, and checks on windows. */
#include "sources.h"

#include <inttypes.h>
#include <string.h>

Tensor *spy_steps(const SpySource *spy, int64_t start, int64_t stop) {
  Shape grid = spy->lattice->shape;
  Shape shape = {.rank = grid.rank + 2, .dims = {stop - start}};
  memcpy(shape.dims + 1, grid.dims, grid.rank * sizeof *grid.dims);
  shape.dims[grid.rank + 1] = spy->features;
  Tensor *steps = make_filled(DTYPE_F32, shape, 0);
  int64_t per_step = count_of(steps) / (stop - start);
  for (int64_t i = 0; i < count_of(steps); i++) {
    int64_t value = 1000 * (start + i / per_step) + i % per_step;
    set_value_at(steps, i, (double)value);
  }
  return steps;
}

static Lattice *spy_lattice(const Source *self) {
  return ((const SpySource *)self)->lattice;
}

static int64_t spy_length(const Source *self) {
  return ((const SpySource *)self)->length;
}

static Tensor *spy_read(Source *self, int64_t start, int64_t stop) {
  SpySource *spy = (SpySource *)self;
  if (start < 0 || stop <= start || stop > spy->length) {
    check_failed(CHECK_SITE("the range that a source's read function was handed"),
                 "expected  some of its %" PRId64 " timesteps\n"
                 "got       [%" PRId64 ", %" PRId64 ")",
                 spy->length, start, stop);
  }
  spy->reads++;
  spy->last_start = start;
  scope_hold(spy->scratch);
  if (start <= spy->failing && spy->failing < stop) {
    error_set(ERROR_IO, "unreadable");
    return NULL;
  }
  return spy->reply != NULL ? scope_hold(spy->reply) : spy_steps(spy, start, stop);
}

static void spy_destroy(void *object) {
  object_release(((SpySource *)object)->lattice);
}

SpySource *spy_source(Lattice *lattice, int64_t length, int64_t features) {
  static const SourceType type = {.lattice = spy_lattice, .length = spy_length, .read = spy_read};
  if (lattice == NULL) {
    check_failed_with_error(CHECK_SITE("the lattice for a spy source"), "a lattice");
  }
  SpySource *spy = object_new(sizeof *spy, spy_destroy);
  *spy = (SpySource){.source = {spy->source.object, &type},
                     .lattice = object_retain(lattice),
                     .length = length,
                     .features = features,
                     .failing = -1};
  return spy;
}

#define WINDOW_FORMAT "(%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 ")"

void check_windows(CheckSite site, const Windows *got, const Window expected[], int64_t count) {
  if (got == NULL) {
    check_failed_with_error(site, "windows");
  }
  if (got->count != count) {
    check_failed(site, "expected  %" PRId64 " windows\ngot       %" PRId64, count, got->count);
  }
  for (int64_t i = 0; i < count; i++) {
    Window wanted = expected[i];
    Window found = got->items[i];
    if (memcmp(&wanted, &found, sizeof found) != 0) {
      check_failed(
          site, "expected  " WINDOW_FORMAT " as window %" PRId64 "\ngot       " WINDOW_FORMAT,
          wanted.x0, wanted.x1, wanted.y0, wanted.y1, i, found.x0, found.x1, found.y0, found.y1);
    }
  }
  check_passed();
}
