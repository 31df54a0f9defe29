/* Checks on tensors. */
#include "check_tensor.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VALUES_SHOWN = 8 };

Tolerance default_tolerance(DType dtype) {
  if (dtype == DTYPE_F32) {
    return (Tolerance){.relative = 1e-4, .absolute = 1e-5};
  }
  return dtype == DTYPE_F64 ? (Tolerance){.relative = 1e-9, .absolute = 1e-11} : (Tolerance){0, 0};
}

static void require_tensor_at(CheckSite site, const Tensor *got) {
  if (got == NULL) {
    check_failed_with_error(site, "a tensor");
  }
  if (got->shape.rank < 0 || got->shape.rank > MAX_RANK) {
    check_failed(site, "expected  a rank from 0 to %d\ngot       %d", MAX_RANK, got->shape.rank);
  }
  if (got->storage == NULL || got->storage->data == NULL) {
    check_failed(site, "expected  a tensor with a storage\ngot       a NULL storage, or NULL data");
  }
}

static void require_inside_storage(CheckSite site, const Tensor *got, int64_t position) {
  int64_t place = storage_position(got, position);
  int64_t capacity = (int64_t)(got->storage->bytes / dtype_size(got->dtype));
  if (place < 0 || place >= capacity) {
    check_failed(site,
                 "expected  element %" PRId64 " to lie in the storage, which holds %" PRId64 "\n"
                 "got       position %" PRId64 "; look at the offset and the strides",
                 position, capacity, place);
  }
}

static bool elements_match(const Tensor *got, const Tensor *expected, int64_t position,
                           Tolerance tolerance) {
  if (got->dtype == DTYPE_I64) {
    return memcmp(address_at(got, position), address_at(expected, position), sizeof(int64_t)) == 0;
  }
  double value = value_at(got, position);
  double wanted = value_at(expected, position);
  if (isinf(wanted)) {
    return value == wanted;
  }
  return fabs(value - wanted) <= tolerance.absolute + tolerance.relative * fabs(wanted);
}

typedef struct {
  char text[VALUES_SHOWN * 32 + 16];
} ValuesText;

/* The stretch of values that holds `position`, which is marked and given with all its digits. */
static ValuesText values_around(const Tensor *tensor, int64_t position) {
  int64_t first = position - position % VALUES_SHOWN;
  int64_t end = first + VALUES_SHOWN < count_of(tensor) ? first + VALUES_SHOWN : count_of(tensor);
  ValuesText result;
  size_t length = snprintf(result.text, sizeof result.text, "%s", first > 0 ? "... " : "");
  for (int64_t i = first; i < end; i++) {
    char *at = result.text + length;
    size_t room = sizeof result.text - length;
    if (tensor->dtype == DTYPE_I64) {
      int64_t value = *(const int64_t *)address_at(tensor, i);
      length += snprintf(at, room, i == position ? "<%" PRId64 "> " : "%" PRId64 " ", value);
    } else if (i == position) {
      int digits = tensor->dtype == DTYPE_F32 ? 8 : 15;
      length += snprintf(at, room, "<%.*g> ", digits, value_at(tensor, i));
    } else {
      length += snprintf(at, room, "%.5g ", value_at(tensor, i));
    }
  }
  snprintf(result.text + length - 1, sizeof result.text - length, "%s",
           end < count_of(tensor) ? " ..." : "");
  return result;
}

static ShapeText index_text(Shape shape, int64_t position) {
  Shape index = shape;
  for (int axis = shape.rank - 1; axis >= 0; axis--) {
    index.dims[axis] = position % shape.dims[axis];
    position /= shape.dims[axis];
  }
  return shape_text(index);
}

void check_tensor_within(CheckSite site, const Tensor *got, const Tensor *expected,
                         Tolerance tolerance) {
  require_tensor_at(site, expected);
  check_shape(site, got, expected->shape);
  check_dtype(site, got, expected->dtype);
  int64_t count = count_of(got);
  for (int64_t i = 0; i < count; i++) {
    require_inside_storage(site, got, i);
  }
  for (int64_t i = 0; i < count; i++) {
    if (!elements_match(got, expected, i, tolerance)) {
      check_failed(site, "expected  %s\ngot       %s\nfirst difference at index %s of shape %s",
                   values_around(expected, i).text, values_around(got, i).text,
                   index_text(got->shape, i).text, shape_text(got->shape).text);
    }
  }
}

void check_tensor(CheckSite site, const Tensor *got, const Tensor *expected) {
  require_tensor_at(site, expected);
  check_tensor_within(site, got, expected, default_tolerance(expected->dtype));
}

void check_fixture(CheckSite site, const Tensor *got, const Fixture *fixture) {
  SCOPE;
  check_tensor(site, got, from_fixture(fixture));
}

void check_values(CheckSite site, const Tensor *got, const double values[], int64_t count) {
  require_tensor_at(site, got);
  if (count_of(got) != count) {
    check_failed(site, "expected  %" PRId64 " elements\ngot       shape %s", count,
                 shape_text(got->shape).text);
  }
  check_fixture(site, got, &(Fixture){.dtype = got->dtype, .shape = got->shape, .values = values});
}

void check_shape(CheckSite site, const Tensor *got, Shape shape) {
  require_tensor_at(site, got);
  if (!shape_equal(got->shape, shape)) {
    check_failed(site, "expected  shape %s\ngot       shape %s", shape_text(shape).text,
                 shape_text(got->shape).text);
  }
  check_passed();
}

void check_dtype(CheckSite site, const Tensor *got, DType dtype) {
  require_tensor_at(site, got);
  if (got->dtype != dtype) {
    check_failed(site, "expected  dtype %s\ngot       dtype %s", dtype_name(dtype),
                 dtype_name(got->dtype));
  }
  check_passed();
}

void check_contiguous(CheckSite site, const Tensor *got) {
  require_tensor_at(site, got);
  for (int64_t i = count_of(got) - 1; i >= 0; i--) {
    if (storage_position(got, i) != got->offset + i) {
      Shape strides = {.rank = got->shape.rank};
      memcpy(strides.dims, got->strides, strides.rank * sizeof *strides.dims);
      check_failed(site, "expected  a contiguous tensor\ngot       shape %s with strides %s",
                   shape_text(got->shape).text, shape_text(strides).text);
    }
    require_inside_storage(site, got, i);
  }
  check_passed();
}

void check_view_of(CheckSite site, const Tensor *got, const Tensor *base, const char *base_text) {
  require_tensor_at(site, got);
  require_tensor_at(site, base);
  if (got == base || got->storage != base->storage) {
    check_failed(site, "expected  a new tensor on the storage of %s\ngot       %s", base_text,
                 got == base ? "that very tensor" : "one on another storage");
  }
  check_passed();
}

void check_own_storage(CheckSite site, const Tensor *got, const Tensor *other,
                       const char *other_text) {
  require_tensor_at(site, got);
  require_tensor_at(site, other);
  if (got->storage->data == other->storage->data) {
    check_failed(site, "expected  a storage of its own\ngot       the storage of %s", other_text);
  }
  check_passed();
}
