/* The gradient checker: holds tensor_backward against finite differences of a weighted output. */
#include "check_gradient.h"

#include <stdio.h>

static const double NUDGE = 0x1p-20;
static const Tolerance GRADIENT_TOLERANCE = {.relative = 1e-4, .absolute = 1e-6};

typedef struct {
  CheckSite site;
  TensorFunction function;
  void *context;
  Tensor *const *inputs;
  const Tensor *upstream;
} Experiment;

static Tensor *run_function(const Experiment *experiment) {
  Tensor *output = experiment->function(experiment->inputs, experiment->context);
  check_dtype(experiment->site, output, DTYPE_F64);
  return output;
}

/* The output's elements, weighted by the upstream gradient and added up. */
static double weighted_output(const Experiment *experiment) {
  SCOPE;
  const Tensor *output = run_function(experiment);
  double total = 0;
  for (int64_t i = count_of(output) - 1; i >= 0; i--) {
    total += value_at(output, i) * value_at(experiment->upstream, i);
  }
  return total;
}

static Tensor *measure_gradient(const Experiment *experiment, Tensor *input) {
  Tensor *gradient = make_filled(DTYPE_F64, input->shape, 0);
  for (int64_t i = 0; i < count_of(input); i++) {
    double original = value_at(input, i);
    for (int sign = -1; sign <= 1; sign += 2) {
      set_value_at(input, i, original + sign * NUDGE);
      double term = sign * weighted_output(experiment) * (0.5 / NUDGE);
      set_value_at(gradient, i, value_at(gradient, i) + term);
    }
    set_value_at(input, i, original);
  }
  return gradient;
}

/* Moves the input's gradient, if any, into the current scope. */
static Tensor *take_gradient(Tensor *input) {
  Tensor *gradient = scope_hold(input->grad);
  input->grad = NULL;
  object_release(gradient);
  return gradient;
}

static void check_one_input(const Experiment *experiment, int which) {
  char label[256];
  snprintf(label, sizeof label, "the gradient of input %d of %.200s", which,
           experiment->site.expression);
  CheckSite site = experiment->site;
  site.expression = label;
  const Tensor *got = take_gradient(experiment->inputs[which]);
  if (got == NULL) {
    check_failed(site, "expected  a gradient\ngot       none: backward did not reach this input");
  }
  check_tensor_within(site, got, measure_gradient(experiment, experiment->inputs[which]),
                      GRADIENT_TOLERANCE);
}

void check_gradients(CheckSite site, TensorFunction function, void *context, Tensor *const inputs[],
                     int count) {
  SCOPE;
  for (int i = 0; i < count; i++) {
    check_dtype(site, inputs[i], DTYPE_F64);
    take_gradient(trainable(inputs[i]));
  }
  Experiment experiment = {
      .site = site, .function = function, .context = context, .inputs = inputs};
  Tensor *output = run_function(&experiment);
  experiment.upstream = make_random(DTYPE_F64, output->shape, 2718);
  check_ok(site, tensor_backward(output, scattered(experiment.upstream)));
  for (int i = 0; i < count; i++) {
    check_one_input(&experiment, i);
  }
}
