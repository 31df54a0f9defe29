/* Copies and casts. The contracts are in forge/copy.h. */
#include "forge/copy.h"

#include <string.h>

#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/view.h"

// @solution
static void copy_run(Run to, Run from, int64_t length) {
  if (to.dtype == from.dtype && to.step == 1 && from.step == 1) {
    memcpy(to.data, from.data, length * dtype_size(to.dtype));
  } else if (to.dtype == DTYPE_I64 && from.dtype == DTYPE_I64) {
    /* A detour through double would round large integers. */
    for (int64_t i = 0; i < length; i++) {
      ((int64_t *)to.data)[i * to.step] = ((const int64_t *)from.data)[i * from.step];
    }
  } else {
    for (int64_t i = 0; i < length; i++) {
      run_set(to, i, run_get(from, i));
    }
  }
}

// @exercise
bool raw_copy_into(Tensor *target, const Tensor *source) {
  if (target == NULL || source == NULL) {
    return false;
  }
  SCOPE;
  if (source->storage == target->storage) {
    source = raw_clone(source);
  }
  source = view_expand(source, target->shape);
  if (source == NULL) {
    return false;
  }
  if (!try_copy_kernel(target, source)) {
    Iterator it = ITERATOR(target, source);
    while (iterator_next(&it)) {
      copy_run(it.runs[0], it.runs[1], it.length);
    }
  }
  return true;
}

// @exercise
Tensor *raw_cast(const Tensor *x, DType dtype) {
  if (x == NULL) {
    return NULL;
  }
  Tensor *copy = tensor_empty(x->shape, dtype);
  return raw_copy_into(copy, x) ? copy : NULL;
}

// @exercise
Tensor *raw_clone(const Tensor *x) {
  return x == NULL ? NULL : raw_cast(x, x->dtype);
}

// @exercise
Tensor *raw_contiguous(const Tensor *x) {
  return x != NULL && tensor_is_contiguous(x) ? view_alias(x) : raw_clone(x);
}

// @exercise
Tensor *raw_reshape(const Tensor *x, Shape shape) {
  return view_reshape(raw_contiguous(x), shape);
}
