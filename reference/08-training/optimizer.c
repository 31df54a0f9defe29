/* SGD, Adam and AdamW. The contracts are in forge/optimizer.h. */
#include "forge/optimizer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "forge/buffers.h"
#include "forge/iterator.h"
#include "forge/kernels.h"

// @solution
/* Updates one parameter, given the module whose buffers are its state. */
typedef void (*Update)(const Optimizer *optimizer, Tensor *parameter, Module *state);

// @solution
/* The state is a module with one child for each parameter, so week 7 saves and loads it for us. */
struct Optimizer {
  Object object;
  Dict *parameters; /* under the names of their children in `state` */
  Module *state;
  Update update;
  double learning_rate;
  double weight_decay;
  double momentum; /* SGD's */
  AdamStep adam;   /* Adam's own options */
};

// @solution
static const ModuleType STATE = {.name = "OptimizerState"};

// @solution
static bool check_option(const char *name, double value, double limit) {
  if (value >= 0 && value < limit) {
    return true;
  }
  error_set(ERROR_VALUE, "%s must be at least 0 and below %g, got %g", name, limit, value);
  return false;
}

// @solution
static void optimizer_destroy(void *object) {
  Optimizer *optimizer = object;
  object_release(optimizer->parameters);
  object_release(optimizer->state);
}

// @solution
static Optimizer *optimizer_new(const Dict *parameters, Update update, double learning_rate,
                                double weight_decay) {
  if (parameters->count == 0) {
    error_set(ERROR_VALUE, "an optimiser needs at least one parameter");
    return NULL;
  }
  if (!check_option("learning_rate", learning_rate, INFINITY) ||
      !check_option("weight_decay", weight_decay, INFINITY)) {
    return NULL;
  }
  Optimizer *optimizer = object_new(sizeof *optimizer, optimizer_destroy);
  optimizer->parameters = object_retain(dict_new());
  optimizer->state = object_retain(module_new(&STATE));
  optimizer->update = update;
  optimizer->learning_rate = learning_rate;
  optimizer->weight_decay = weight_decay;
  for (int64_t i = 0; i < parameters->count; i++) {
    char name[sizeof "9223372036854775807"];
    snprintf(name, sizeof name, "%" PRId64, i);
    dict_set(optimizer->parameters, name, parameters->items[i].value);
    module_set_child(optimizer->state, name, module_new(&STATE));
  }
  return optimizer;
}

// @solution
/* Gives every parameter zeros under this name: a tensor like itself, or else a counter. */
static void add_state(Optimizer *optimizer, const char *name, bool is_counter) {
  for (int64_t i = 0; i < optimizer->parameters->count; i++) {
    const DictItem *item = &optimizer->parameters->items[i];
    const Tensor *parameter = item->value;
    Tensor *zeros = is_counter ? tensor_zeros(SHAPE(), DTYPE_I64)
                               : tensor_zeros(parameter->shape, parameter->dtype);
    module_register_buffer(module_child(optimizer->state, item->name), name, zeros, true);
  }
}

// @solution
static void sgd_update(const Optimizer *optimizer, Tensor *parameter, Module *state) {
  bool has_velocity = optimizer->momentum != 0;
  Iterator it = has_velocity
                    ? ITERATOR(parameter, parameter->grad, module_buffer(state, "momentum_buffer"))
                    : ITERATOR(parameter, parameter->grad);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      double value = run_get(it.runs[0], i);
      double direction = run_get(it.runs[1], i) + optimizer->weight_decay * value;
      if (has_velocity) {
        direction += optimizer->momentum * run_get(it.runs[2], i);
        run_set(it.runs[2], i, direction);
      }
      run_set(it.runs[0], i, value - optimizer->learning_rate * direction);
    }
  }
}

// @exercise
Optimizer *sgd_new(const Dict *parameters, SgdOptions options) {
  if (parameters == NULL || !check_option("momentum", options.momentum, INFINITY)) {
    return NULL;
  }
  Optimizer *sgd =
      optimizer_new(parameters, sgd_update, options.learning_rate, options.weight_decay);
  if (sgd == NULL) {
    return NULL;
  }
  sgd->momentum = options.momentum;
  if (options.momentum != 0) {
    add_state(sgd, "momentum_buffer", false);
  }
  return sgd;
}

// @exercise
bool optimizer_step(Optimizer *optimizer) {
  if (optimizer == NULL) {
    return false;
  }
  for (int64_t i = 0; i < optimizer->parameters->count; i++) {
    const DictItem *item = &optimizer->parameters->items[i];
    Tensor *parameter = item->value;
    if (parameter->grad != NULL) {
      optimizer->update(optimizer, parameter, module_child(optimizer->state, item->name));
    }
  }
  return true;
}

// @exercise
bool optimizer_zero_grad(Optimizer *optimizer) {
  if (optimizer == NULL) {
    return false;
  }
  for (int64_t i = 0; i < optimizer->parameters->count; i++) {
    tensor_zero_grad(optimizer->parameters->items[i].value);
  }
  return true;
}

// @exercise
bool optimizer_set_learning_rate(Optimizer *optimizer, double learning_rate) {
  if (optimizer == NULL || !check_option("learning_rate", learning_rate, INFINITY)) {
    return false;
  }
  optimizer->learning_rate = learning_rate;
  return true;
}

// @solution
static void adam_loop(Tensor *parameter, Tensor *exp_avg, Tensor *exp_avg_sq, AdamStep step) {
  double correction1 = 1 - pow(step.beta1, (double)step.step);
  double correction2 = 1 - pow(step.beta2, (double)step.step);
  double coupled_decay = step.decoupled ? 0 : step.weight_decay;
  double shrink = step.decoupled ? 1 - step.learning_rate * step.weight_decay : 1;
  Iterator it = ITERATOR(parameter, parameter->grad, exp_avg, exp_avg_sq);
  while (iterator_next(&it)) {
    for (int64_t i = 0; i < it.length; i++) {
      double value = run_get(it.runs[0], i);
      double grad = run_get(it.runs[1], i) + coupled_decay * value;
      double mean = step.beta1 * run_get(it.runs[2], i) + (1 - step.beta1) * grad;
      double square = step.beta2 * run_get(it.runs[3], i) + (1 - step.beta2) * grad * grad;
      double change = mean / correction1 / (sqrt(square / correction2) + step.epsilon);
      run_set(it.runs[0], i, value * shrink - step.learning_rate * change);
      run_set(it.runs[2], i, mean);
      run_set(it.runs[3], i, square);
    }
  }
}

// @solution
static void adam_update(const Optimizer *optimizer, Tensor *parameter, Module *state) {
  int64_t *count = tensor_data(module_buffer(state, "step"));
  AdamStep step = optimizer->adam;
  step.learning_rate = optimizer->learning_rate;
  step.weight_decay = optimizer->weight_decay;
  step.step = ++*count;
  Tensor *exp_avg = module_buffer(state, "exp_avg");
  Tensor *exp_avg_sq = module_buffer(state, "exp_avg_sq");
  if (!try_adam_kernel(parameter, parameter->grad, exp_avg, exp_avg_sq, &step)) {
    adam_loop(parameter, exp_avg, exp_avg_sq, step);
  }
}

// @solution
static Optimizer *make_adam(const Dict *parameters, AdamOptions options, bool decoupled) {
  if (parameters == NULL || !check_option("beta1", options.beta1, 1) ||
      !check_option("beta2", options.beta2, 1) ||
      !check_option("epsilon", options.epsilon, INFINITY)) {
    return NULL;
  }
  Optimizer *adam =
      optimizer_new(parameters, adam_update, options.learning_rate, options.weight_decay);
  if (adam == NULL) {
    return NULL;
  }
  adam->adam = (AdamStep){.beta1 = options.beta1,
                          .beta2 = options.beta2,
                          .epsilon = options.epsilon,
                          .decoupled = decoupled};
  add_state(adam, "step", true);
  add_state(adam, "exp_avg", false);
  add_state(adam, "exp_avg_sq", false);
  return adam;
}

// @exercise
Optimizer *adam_new(const Dict *parameters, AdamOptions options) {
  return make_adam(parameters, options, false);
}

// @exercise
Optimizer *adamw_new(const Dict *parameters, AdamOptions options) {
  return make_adam(parameters, options, true);
}

// @exercise
StateDict *optimizer_state_dict(const Optimizer *optimizer) {
  return optimizer == NULL ? NULL : module_state_dict(optimizer->state);
}

// @exercise
bool optimizer_load_state_dict(Optimizer *optimizer, const StateDict *state) {
  return optimizer != NULL && module_load_state_dict(optimizer->state, state);
}
