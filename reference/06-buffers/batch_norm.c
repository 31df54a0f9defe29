/* The batch norm op, forward beside backward. The contract is in forge/batch_norm.h. */
#include "forge/batch_norm.h"
#include "forge/kernels.h"
#include "forge/operands.h"

// @solution
/* [n, c] or [n, c, l] as [n, c, l]. */
static Tensor *with_three_axes(const Tensor *x) {
  return x->shape.rank == 2 ? view_unsqueeze(x, 2) : view_alias(x);
}

// @solution
/* [c] as [c, 1], which broadcasts against [n, c, l]. */
static Tensor *column(const Tensor *per_channel) {
  return view_unsqueeze(per_channel, 1);
}

// @solution
static int64_t values_per_channel(const Tensor *x) {
  return x->shape.dims[0] * (x->shape.rank == 3 ? x->shape.dims[2] : 1);
}

// @solution
/* These two take [n, c, l] to [c]. */
static Tensor *channel_sum(const Tensor *x) {
  return raw_sum(raw_sum(x, 0, false), 1, false);
}

// @solution
static Tensor *channel_mean(const Tensor *x) {
  return raw_mean(raw_mean(x, 0, false), 1, false);
}

// @solution
static Tensor *inverse_deviation(const BatchNormOperands *op) {
  return raw_pow(raw_add_scalar(op->variance, op->epsilon), -0.5);
}

// @solution
static void normalize_into(Tensor *out, const BatchNormOperands *op) {
  if (op->training) {
    raw_copy_into(op->mean, channel_mean(op->x));
  }
  const Tensor *centred = raw_sub(op->x, column(op->mean));
  if (op->training) {
    raw_copy_into(op->variance, channel_mean(raw_mul(centred, centred)));
  }
  const Tensor *scale = raw_mul(op->weight, inverse_deviation(op));
  raw_copy_into(out, raw_add(raw_mul(centred, column(scale)), column(op->bias)));
}

// @solution
static Tensor *plain_gradient(BatchNormInput input, const Tensor *grad,
                              const BatchNormOperands *op) {
  if (input == BATCH_NORM_BIAS) {
    return channel_sum(grad);
  }
  const Tensor *inverse = inverse_deviation(op);
  const Tensor *normal = raw_mul(raw_sub(op->x, column(op->mean)), column(inverse));
  if (input == BATCH_NORM_WEIGHT) {
    return channel_sum(raw_mul(grad, normal));
  }
  if (op->training) {
    const Tensor *through_mean = column(channel_mean(grad));
    const Tensor *through_variance = raw_mul(normal, column(channel_mean(raw_mul(grad, normal))));
    grad = raw_sub(raw_sub(grad, through_mean), through_variance);
  }
  return raw_mul(grad, column(raw_mul(op->weight, inverse)));
}

// @solution
/* The node's inputs are in the order of BatchNormInput. */
static Tensor *batch_norm_rule(const Node *node, Tensor *grad, int input) {
  const bool *training = node->context;
  BatchNormOperands op = {.x = with_three_axes(node->inputs[BATCH_NORM_X]),
                          .weight = node->inputs[BATCH_NORM_WEIGHT],
                          .bias = node->inputs[BATCH_NORM_BIAS],
                          .mean = node->saved[0],
                          .variance = node->saved[1],
                          .training = *training,
                          .epsilon = BATCH_NORM_EPSILON};
  grad = with_three_axes(grad);
  Tensor *out = tensor_empty(input == BATCH_NORM_X ? op.x->shape : op.weight->shape, grad->dtype);
  if (!try_batch_norm_backward_kernel(input, out, grad, &op)) {
    out = plain_gradient(input, grad, &op);
  }
  return view_reshape(out, node->inputs[input]->shape);
}

// @solution
static bool can_normalize(const Tensor *x, const Tensor *const per_channel[], int count,
                          bool training) {
  for (int i = 0; i < count; i++) {
    if (!require_same_float(x, per_channel[i])) {
      return false;
    }
  }
  if (x->shape.rank != 2 && x->shape.rank != 3) {
    error_set(ERROR_VALUE, "batch norm takes [n, c] or [n, c, l], got %s",
              shape_text(x->shape).text);
    return false;
  }
  for (int i = 0; i < count; i++) {
    if (!shape_equal(per_channel[i]->shape, SHAPE(x->shape.dims[1]))) {
      error_set(ERROR_VALUE, "batch norm of %s needs a value for each channel, got %s",
                shape_text(x->shape).text, shape_text(per_channel[i]->shape).text);
      return false;
    }
  }
  if (training && values_per_channel(x) < 2) {
    error_set(ERROR_VALUE, "training batch norm needs two values or more a channel, got %s",
              shape_text(x->shape).text);
    return false;
  }
  return true;
}

// @solution
static void update_running(Tensor *running, const Tensor *statistic) {
  const Tensor *kept = raw_mul_scalar(running, 1 - BATCH_NORM_MOMENTUM);
  raw_copy_into(running, raw_add(kept, raw_mul_scalar(statistic, BATCH_NORM_MOMENTUM)));
}

// @exercise
Tensor *tensor_batch_norm(Tensor *x, Tensor *weight, Tensor *bias, Tensor *running_mean,
                          Tensor *running_var, bool training) {
  const Tensor *const per_channel[] = {weight, bias, running_mean, running_var};
  if (!can_normalize(x, per_channel, sizeof per_channel / sizeof per_channel[0], training)) {
    return NULL;
  }
  SCOPE;
  /* Copies, because a later call may update the running statistics before backward. */
  BatchNormOperands op = {.x = with_three_axes(x),
                          .weight = weight,
                          .bias = bias,
                          .mean = raw_clone(running_mean),
                          .variance = raw_clone(running_var),
                          .training = training,
                          .epsilon = BATCH_NORM_EPSILON};
  Tensor *out = tensor_empty(op.x->shape, x->dtype);
  if (!try_batch_norm_kernel(out, &op)) {
    normalize_into(out, &op);
  }
  if (training) {
    double count = (double)values_per_channel(x);
    update_running(running_mean, op.mean);
    update_running(running_var, raw_mul_scalar(op.variance, count / (count - 1)));
  }
  NodeSpec spec = {.name = "batch_norm",
                   .rule = batch_norm_rule,
                   .inputs = (Tensor *[]){x, weight, bias},
                   .input_count = 3,
                   .saved = {op.mean, op.variance},
                   .context = &training,
                   .context_size = sizeof training};
  return scope_export(autograd_record(view_reshape(out, x->shape), spec));
}
