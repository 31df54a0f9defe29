/* Broadcasting, and arithmetic on pairs of elements. The contracts are in forge/ops.h. */
#include "forge/iterator.h"
#include "forge/kernels.h"
#include "forge/operands.h"
#include "forge/ops.h"

// @solution
/* The size of the axis that is `back` places from the end, 1 being the last. */
static int64_t size_from_end(Shape shape, int back) {
  return back <= shape.rank ? shape.dims[shape.rank - back] : 1;
}

// @exercise
bool shape_broadcast(Shape a, Shape b, Shape *result) {
  Shape shape = {.rank = a.rank > b.rank ? a.rank : b.rank};
  for (int back = 1; back <= shape.rank; back++) {
    int64_t a_size = size_from_end(a, back);
    int64_t b_size = size_from_end(b, back);
    if (a_size != b_size && a_size != 1 && b_size != 1) {
      error_set(ERROR_VALUE, "cannot broadcast %s with %s", shape_text(a).text, shape_text(b).text);
      return false;
    }
    shape.dims[shape.rank - back] = a_size == 1 ? b_size : a_size;
  }
  *result = shape;
  return true;
}

// @solution
static double apply_binary(BinaryOp op, double a, double b) {
  switch (op) {
  case BINARY_ADD:
    return a + b;
  case BINARY_SUB:
    return a - b;
  case BINARY_MUL:
    return a * b;
  case BINARY_DIV:
    return a / b;
  case BINARY_MASK:
    return b > 0 ? a : 0;
  }
  panic("unknown binary op %d", op);
}

// @solution
/* Fills `out`. Fails if an operand does not expand to its shape. */
static bool binary_into(BinaryOp op, Tensor *out, const Tensor *a, const Tensor *b) {
  SCOPE;
  a = view_expand(a, out->shape);
  b = view_expand(b, out->shape);
  if (a == NULL || b == NULL) {
    return false;
  }
  if (try_binary_kernel(op, out, a, b)) {
    return true;
  }
  Iterator it = ITERATOR(out, a, b);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      run_set(it.runs[0], i, apply_binary(op, run_get(it.runs[1], i), run_get(it.runs[2], i)));
    }
  }
  return true;
}

// @solution
static Tensor *binary(BinaryOp op, const Tensor *a, const Tensor *b) {
  Shape shape;
  if (!require_same_float(a, b) || !shape_broadcast(a->shape, b->shape, &shape)) {
    return NULL;
  }
  Tensor *out = tensor_empty(shape, a->dtype);
  return out != NULL && binary_into(op, out, a, b) ? out : NULL;
}

// @exercise
Tensor *raw_add(const Tensor *a, const Tensor *b) {
  return binary(BINARY_ADD, a, b);
}

// @exercise
Tensor *raw_sub(const Tensor *a, const Tensor *b) {
  return binary(BINARY_SUB, a, b);
}

// @exercise
Tensor *raw_mul(const Tensor *a, const Tensor *b) {
  return binary(BINARY_MUL, a, b);
}

// @exercise
Tensor *raw_div(const Tensor *a, const Tensor *b) {
  return binary(BINARY_DIV, a, b);
}

// @exercise
Tensor *raw_mask(const Tensor *a, const Tensor *b) {
  return binary(BINARY_MASK, a, b);
}

// @exercise
bool raw_add_into(Tensor *target, const Tensor *x) {
  if (!require_same_float(target, x)) {
    return false;
  }
  SCOPE;
  return binary_into(BINARY_ADD, target, target, x->storage == target->storage ? raw_clone(x) : x);
}
