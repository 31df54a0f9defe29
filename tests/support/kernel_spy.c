/* Kernels that check and log their arguments. */
#include "kernel_spy.h"

#include "check_tensor.h"

#define ARGUMENT(name) CHECK_SITE("the argument `" name "` that the kernel slot was offered")

SpyLog spy;
static SpyAnswer spy_answer;

static bool respond(Tensor *out, const Tensor *last_input) {
  spy.calls++;
  spy.last_input_storage = last_input->storage;
  for (int64_t i = 0; spy_answer == SPY_ACCEPTS && i < count_of(out); i++) {
    set_value_at(out, i, SPY_VALUE);
  }
  return spy_answer == SPY_ACCEPTS;
}

static void check_apart(CheckSite site, const Tensor *input, const Tensor *out) {
  for (int64_t i = 0; input->storage == out->storage && i < count_of(input); i++) {
    for (int64_t j = 0; j < count_of(out); j++) {
      if (address_at(input, i) == address_at(out, j)) {
        check_failed(site, "expected  no overlap with `out`\ngot       an element that both share");
      }
    }
  }
}

static void check_like(CheckSite site, const Tensor *input, const Tensor *out) {
  check_shape(site, input, out->shape);
  check_dtype(site, input, out->dtype);
}

static bool spy_copy(Tensor *out, const Tensor *x) {
  check_shape(ARGUMENT("x"), x, out->shape);
  check_apart(ARGUMENT("x"), x, out);
  return respond(out, x);
}

static bool spy_unary(UnaryOp op, Tensor *out, const Tensor *x, double scalar) {
  check_like(ARGUMENT("x"), x, out);
  spy.op = op;
  spy.scalar = scalar;
  return respond(out, x);
}

static bool spy_binary(BinaryOp op, Tensor *out, const Tensor *a, const Tensor *b) {
  check_like(ARGUMENT("a"), a, out);
  check_like(ARGUMENT("b"), b, out);
  check_apart(ARGUMENT("b"), b, out);
  spy.op = op;
  return respond(out, b);
}

static bool spy_reduce(ReduceOp op, Tensor *out, const Tensor *x, int axis) {
  check_contiguous(ARGUMENT("out"), out);
  check_dtype(ARGUMENT("out"), out, op == REDUCE_ARGMAX ? DTYPE_I64 : x->dtype);
  if (out->shape.rank != x->shape.rank || (axis < 0 && axis != ALL_AXES)) {
    check_failed(ARGUMENT("out"),
                 "expected  the rank of `x`, and an axis that is ALL_AXES or not negative\n"
                 "got       shape %s and axis %d",
                 shape_text(out->shape).text, axis);
  }
  spy.op = op;
  spy.axis = axis;
  return respond(out, x);
}

static bool spy_matmul(Tensor *out, const Tensor *a, const Tensor *b) {
  int64_t inner = b->shape.dims[0];
  check_int(CHECK_SITE("the rank of what the kernel slot was offered"), out->shape.rank, 2);
  check_contiguous(ARGUMENT("out"), out);
  check_shape(ARGUMENT("a"), a, SHAPE(out->shape.dims[0], inner));
  check_shape(ARGUMENT("b"), b, SHAPE(inner, out->shape.dims[1]));
  return respond(out, b);
}

static bool spy_gather(Tensor *out, const Tensor *x, const Tensor *indices) {
  check_contiguous(ARGUMENT("out"), out);
  check_dtype(ARGUMENT("x"), x, out->dtype);
  return respond(out, indices);
}

void spy_on(SpiedSlot slot, SpyAnswer answer) {
  spy = (SpyLog){0};
  spy_answer = answer;
  kernels = (Kernels){
      .copy = slot == SPY_COPY ? spy_copy : NULL,
      .unary = slot == SPY_UNARY ? spy_unary : NULL,
      .binary = slot == SPY_BINARY ? spy_binary : NULL,
      .reduce = slot == SPY_REDUCE ? spy_reduce : NULL,
      .matmul = slot == SPY_MATMUL ? spy_matmul : NULL,
      .gather = slot == SPY_GATHER ? spy_gather : NULL,
  };
}

void spy_stop(void) {
  kernels = (Kernels){0};
}
