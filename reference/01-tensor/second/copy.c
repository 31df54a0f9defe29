/* Copies and casts. The contracts are in forge/copy.h. */
#include "forge/copy.h"

#include <string.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/view.h"

static void copy_run(Run to, Run from, int64_t length) {
  if (to.dtype == from.dtype && to.step == 1 && from.step == 1) {
    memcpy(to.data, from.data, (size_t)length * dtype_size(to.dtype));
  } else if (to.dtype == DTYPE_I64 && from.dtype == DTYPE_I64) {
    // Passing through a double would round integers above 2^53.
    for (int64_t i = 0; i < length; i++) {
      ((int64_t *)to.data)[i * to.step] = ((const int64_t *)from.data)[i * from.step];
    }
  } else {
    for (int64_t i = 0; i < length; i++) {
      run_set(to, i, run_get(from, i));
    }
  }
}

/* The two have one shape and do not overlap. */
static void copy_elements(Tensor *target, const Tensor *source) {
  if (try_copy_kernel(target, source)) {
    return;
  }
  Iterator it = ITERATOR(target, source);
  while (iterator_next(&it)) {
    copy_run(it.runs[0], it.runs[1], it.length);
  }
}

bool raw_copy_into(Tensor *target, const Tensor *source) {
  if (target == NULL) {
    return false;
  }
  SCOPE;
  const Tensor *expanded = view_expand(source, target->shape);
  if (expanded == NULL) {
    return false;
  }
  // A write could otherwise land on an element that has yet to be read.
  if (source->storage == target->storage) {
    expanded = view_expand(raw_clone(source), target->shape);
  }
  copy_elements(target, expanded);
  return true;
}

Tensor *raw_cast(const Tensor *x, DType dtype) {
  if (x == NULL) {
    return NULL;
  }
  Tensor *copy = tensor_empty(x->shape, dtype);
  copy_elements(copy, x);
  return copy;
}

Tensor *raw_clone(const Tensor *x) {
  return x == NULL ? NULL : raw_cast(x, x->dtype);
}

Tensor *raw_contiguous(const Tensor *x) {
  if (x == NULL) {
    return NULL;
  }
  return tensor_is_contiguous(x) ? view_alias(x) : raw_clone(x);
}

Tensor *raw_reshape(const Tensor *x, Shape shape) {
  return view_reshape(raw_contiguous(x), shape);
}
