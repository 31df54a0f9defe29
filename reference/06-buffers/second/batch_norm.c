/* The batch norm op, forward beside backward. The contract is in forge/batch_norm.h. */
#include "forge/batch_norm.h"
#include "forge/kernels.h"
#include "forge/operands.h"

/* ---- Working by channel ---- */

/* Views [n, c] as [n, c, 1], so that there is only one case. */
static const Tensor *with_three_axes(const Tensor *x) {
  return x->shape.rank == 2 ? view_unsqueeze(x, 2) : x;
}

/* Views [c] as [c, 1], which broadcasts along the channels of [n, c, l]. */
static Tensor *per_channel(const Tensor *values) {
  return view_unsqueeze(values, 1);
}

/* m, for [n, c] or [n, c, l]. */
static int64_t channel_size(const Tensor *x) {
  return x->shape.dims[0] * (x->shape.rank == 3 ? x->shape.dims[2] : 1);
}

/* These two reduce [n, c, l] to [c]. */
static Tensor *channel_sum(const Tensor *x) {
  return raw_sum(raw_sum(x, 2, false), 0, false);
}

static Tensor *channel_mean(const Tensor *x) {
  return raw_mean(raw_mean(x, 2, false), 0, false);
}

static Tensor *centered(const BatchNormOperands *operands) {
  return raw_sub(operands->x, per_channel(operands->mean));
}

static Tensor *deviation(const BatchNormOperands *operands) {
  return raw_sqrt(raw_add_scalar(operands->variance, operands->epsilon));
}

/* The handout's x-hat. */
static Tensor *normalized(const BatchNormOperands *operands) {
  return raw_div(centered(operands), per_channel(deviation(operands)));
}

/* ---- Backward ---- */

static Tensor *x_gradient(const Tensor *grad, const BatchNormOperands *operands) {
  if (operands->training) { // x also acts through the mean and through the variance
    Tensor *x_hat = normalized(operands);
    Tensor *via_mean = per_channel(channel_mean(grad));
    Tensor *via_variance = raw_mul(x_hat, per_channel(channel_mean(raw_mul(grad, x_hat))));
    grad = raw_sub(raw_sub(grad, via_mean), via_variance);
  }
  return raw_mul(grad, per_channel(raw_div(operands->weight, deviation(operands))));
}

static Tensor *plain_backward(BatchNormInput input, const Tensor *grad,
                              const BatchNormOperands *operands) {
  if (input == BATCH_NORM_X) {
    return x_gradient(grad, operands);
  }
  return channel_sum(input == BATCH_NORM_WEIGHT ? raw_mul(grad, normalized(operands)) : grad);
}

/* The node's inputs are in the order of BatchNormInput. It saves the mean and the variance that
 * forward used, and its context is `training`. */
static Tensor *batch_norm_rule(const Node *node, Tensor *grad, int input) {
  BatchNormOperands operands = {.x = with_three_axes(node->inputs[BATCH_NORM_X]),
                                .weight = node->inputs[BATCH_NORM_WEIGHT],
                                .bias = node->inputs[BATCH_NORM_BIAS],
                                .mean = node->saved[0],
                                .variance = node->saved[1],
                                .training = *(const bool *)node->context,
                                .epsilon = BATCH_NORM_EPSILON};
  const Tensor *upstream = with_three_axes(grad);
  Shape shape = input == BATCH_NORM_X ? operands.x->shape : operands.weight->shape;
  Tensor *out = tensor_empty(shape, grad->dtype);
  if (!try_batch_norm_backward_kernel(input, out, upstream, &operands)) {
    out = plain_backward(input, upstream, &operands);
  }
  return raw_reshape(out, node->inputs[input]->shape);
}

/* ---- Forward ---- */

/* `vectors` are the tensors that must be [c]. */
static bool check_arguments(const Tensor *x, const Tensor *const vectors[], int count,
                            bool training) {
  for (int i = 0; i < count; i++) {
    if (vectors[i] == NULL) {
      return false;
    }
  }
  for (int i = 0; i < count; i++) {
    if (!require_same_float(x, vectors[i])) {
      return false;
    }
  }
  if (x->shape.rank != 2 && x->shape.rank != 3) {
    error_set(ERROR_VALUE, "batch norm takes [n, c] or [n, c, l], got %s",
              shape_text(x->shape).text);
    return false;
  }
  for (int i = 0; i < count; i++) {
    if (!shape_equal(vectors[i]->shape, SHAPE(x->shape.dims[1]))) {
      error_set(ERROR_VALUE, "batch norm of %s needs one value for each channel, got %s",
                shape_text(x->shape).text, shape_text(vectors[i]->shape).text);
      return false;
    }
  }
  if (training && channel_size(x) < 2) {
    error_set(ERROR_VALUE, "batch norm needs at least 2 values in each channel to train, got %s",
              shape_text(x->shape).text);
    return false;
  }
  return true;
}

/* Like the kernel, this first writes the statistics if it is training. */
static Tensor *plain_forward(const BatchNormOperands *operands) {
  if (operands->training) {
    raw_copy_into(operands->mean, channel_mean(operands->x));
    // Centring before squaring keeps the digits when the mean is large.
    raw_copy_into(operands->variance, channel_mean(raw_pow(centered(operands), 2)));
  }
  Tensor *scaled = raw_mul(normalized(operands), per_channel(operands->weight));
  return raw_add(scaled, per_channel(operands->bias));
}

static void update_running(Tensor *running, const Tensor *statistic) {
  raw_copy_into(running, raw_add(raw_mul_scalar(running, 1 - BATCH_NORM_MOMENTUM),
                                 raw_mul_scalar(statistic, BATCH_NORM_MOMENTUM)));
}

Tensor *tensor_batch_norm(Tensor *x, Tensor *weight, Tensor *bias, Tensor *running_mean,
                          Tensor *running_var, bool training) {
  const Tensor *vectors[] = {weight, bias, running_mean, running_var};
  if (!check_arguments(x, vectors, sizeof vectors / sizeof vectors[0], training)) {
    return NULL;
  }
  SCOPE;
  // The statistics are copies, because the running ones may change before backward.
  BatchNormOperands operands = {.x = with_three_axes(x),
                                .weight = weight,
                                .bias = bias,
                                .mean = raw_clone(running_mean),
                                .variance = raw_clone(running_var),
                                .training = training,
                                .epsilon = BATCH_NORM_EPSILON};
  Tensor *out = tensor_empty(operands.x->shape, x->dtype);
  if (!try_batch_norm_kernel(out, &operands)) {
    out = plain_forward(&operands);
  }
  if (training) {
    double m = (double)channel_size(x);
    update_running(running_mean, operands.mean);
    update_running(running_var, raw_mul_scalar(operands.variance, m / (m - 1)));
  }
  Tensor *inputs[] = {x, weight, bias};
  NodeSpec spec = {.name = "batch_norm",
                   .rule = batch_norm_rule,
                   .inputs = inputs,
                   .input_count = 3,
                   .saved = {operands.mean, operands.variance},
                   .context = &training,
                   .context_size = sizeof training};
  return scope_export(autograd_record(raw_reshape(out, x->shape), spec));
}
