/* Backward rules for mean and max. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"
#include "forge/iterator.h"

// @solution
typedef struct {
  int axis;
  bool keepdim;
} ReduceContext;

// @solution
static Tensor *record_reduction(const char *name, BackwardRule rule, Tensor *y, Tensor *x,
                                ReduceContext context) {
  NodeSpec spec = {.name = name,
                   .rule = rule,
                   .inputs = &x,
                   .input_count = 1,
                   .context = &context,
                   .context_size = sizeof context};
  return autograd_record(y, spec);
}

// @solution
/* The gradient, in a shape that broadcasts against the input. */
static Tensor *lined_up(Tensor *grad, const ReduceContext *reduce) {
  return reduce->axis == ALL_AXES || reduce->keepdim ? grad : view_unsqueeze(grad, reduce->axis);
}

// @solution
static Tensor *mean_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const Tensor *x = node->inputs[0];
  double share = (double)tensor_numel(grad) / (double)tensor_numel(x);
  return view_expand(raw_mul_scalar(lined_up(grad, node->context), share), x->shape);
}

// @exercise
Tensor *tensor_mean(Tensor *x, int axis, bool keepdim) {
  ReduceContext context = {.axis = axis, .keepdim = keepdim};
  return record_reduction("mean", mean_rule, raw_mean(x, axis, keepdim), x, context);
}

// @solution
/* `grad` and `winners` have size 1 along `axis`. */
static void send_to_winners(Tensor *result, const Tensor *grad, const Tensor *winners, int axis) {
  for (int64_t position = 0; position < result->shape.dims[axis]; position++) {
    SCOPE;
    Iterator it = ITERATOR(view_slice(result, axis, position, position + 1, 1), grad, winners);
    while (iterator_next(&it)) {
      for (int64_t i = 0; i < it.length; i++) {
        if ((int64_t)run_get(it.runs[2], i) == position) {
          run_set(it.runs[0], i, run_get(it.runs[1], i));
        }
      }
    }
  }
}

// @solution
static Tensor *max_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const ReduceContext *reduce = node->context;
  const Tensor *x = node->inputs[0];
  const Tensor *winners = raw_argmax(x, reduce->axis, true);
  Tensor *result = tensor_zeros(x->shape, x->dtype);
  if (reduce->axis == ALL_AXES) {
    element_set(x->dtype, tensor_data(result), (int64_t)tensor_item(winners), tensor_item(grad));
  } else {
    int axis = reduce->axis < 0 ? reduce->axis + x->shape.rank : reduce->axis;
    send_to_winners(result, lined_up(grad, reduce), winners, axis);
  }
  return result;
}

// @exercise
Tensor *tensor_max(Tensor *x, int axis, bool keepdim) {
  ReduceContext context = {.axis = axis, .keepdim = keepdim};
  return record_reduction("max", max_rule, raw_max(x, axis, keepdim), x, context);
}
