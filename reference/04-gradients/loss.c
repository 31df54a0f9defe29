/* Log-softmax and the loss functions. The contracts are in forge/loss.h. */
#include <inttypes.h>

#include "forge/loss.h"
#include "forge/operands.h"

// @solution
/* Subtracting the maximum changes no probability, and keeps e^x at or below 1. */
static Tensor *log_probabilities(const Tensor *x, int axis) {
  SCOPE;
  const Tensor *lowered = raw_sub(x, raw_max(x, axis, true));
  return scope_export(raw_sub(lowered, raw_log(raw_sum(raw_exp(lowered), axis, true))));
}

// @solution
static Tensor *log_softmax_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const int *axis = node->context;
  return raw_sub(grad, raw_mul(raw_exp(node->saved[0]), raw_sum(grad, *axis, true)));
}

// @exercise
Tensor *tensor_log_softmax(Tensor *x, int axis) {
  if (!require_float(x) || !axis_resolve(&axis, x->shape.rank)) {
    return NULL;
  }
  Tensor *y = log_probabilities(x, axis);
  NodeSpec spec = {.name = "log_softmax",
                   .rule = log_softmax_rule,
                   .inputs = &x,
                   .input_count = 1,
                   .saved = {y},
                   .context = &axis,
                   .context_size = sizeof axis};
  return autograd_record(y, spec);
}

// @solution
static int64_t label_at(const Tensor *labels, int64_t row) {
  const int64_t *first = tensor_data(labels);
  return first[row * labels->strides[0]];
}

// @solution
static bool labels_fit(const Tensor *logits, const Tensor *labels) {
  if (labels->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "labels must be i64, got %s", dtype_name(labels->dtype));
    return false;
  }
  if (logits->shape.rank != 2 || tensor_numel(logits) == 0 ||
      !shape_equal(labels->shape, SHAPE(logits->shape.dims[0]))) {
    error_set(ERROR_VALUE, "expected logits [n, classes] and labels [n], not empty; got %s and %s",
              shape_text(logits->shape).text, shape_text(labels->shape).text);
    return false;
  }
  for (int64_t row = 0; row < labels->shape.dims[0]; row++) {
    int64_t label = label_at(labels, row);
    if (label < 0 || label >= logits->shape.dims[1]) {
      error_set(ERROR_INDEX, "logits %s have no class %" PRId64, shape_text(logits->shape).text,
                label);
      return false;
    }
  }
  return true;
}

// @solution
/* The probabilities, less 1 at each label, averaged over the rows. */
static Tensor *cross_entropy_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const Tensor *labels = node->saved[1];
  int64_t rows = labels->shape.dims[0];
  Tensor *errors = raw_exp(node->saved[0]);
  for (int64_t row = 0; row < rows; row++) {
    const int64_t index[] = {row, label_at(labels, row)};
    tensor_set(errors, index, tensor_get(errors, index) - 1);
  }
  return raw_mul_scalar(errors, tensor_item(grad) / (double)rows);
}

// @exercise
Tensor *tensor_cross_entropy(Tensor *logits, const Tensor *labels) {
  if (labels == NULL || !require_float(logits) || !labels_fit(logits, labels)) {
    return NULL;
  }
  const Tensor *logs = log_probabilities(logits, 1);
  int64_t rows = labels->shape.dims[0];
  double total = 0;
  for (int64_t row = 0; row < rows; row++) {
    total -= tensor_get(logs, (int64_t[]){row, label_at(labels, row)});
  }
  NodeSpec spec = {.name = "cross_entropy",
                   .rule = cross_entropy_rule,
                   .inputs = &logits,
                   .input_count = 1,
                   .saved = {logs, labels}};
  return autograd_record(tensor_full(SHAPE(), logits->dtype, total / (double)rows), spec);
}

// @exercise
Tensor *tensor_mse(Tensor *prediction, Tensor *target) {
  if (!require_same_float(prediction, target)) {
    return NULL;
  }
  if (!shape_equal(prediction->shape, target->shape)) {
    error_set(ERROR_VALUE, "the prediction has shape %s, but the target %s",
              shape_text(prediction->shape).text, shape_text(target->shape).text);
    return NULL;
  }
  Tensor *difference = tensor_sub(prediction, target);
  return tensor_mean(tensor_mul(difference, difference), ALL_AXES, false);
}
