/* The small network, and the comparison of its training with PyTorch's. */
#include "trajectory.h"

#include "forge/batch_norm.h"
#include "forge/checkpoint.h"
#include "forge/layers.h"
#include "forge/loss.h"
#include "forge/modes.h"
#include "forge/sequential.h"

enum { TRAJECTORY_STEPS = 20 };
static const Tolerance AFTER_MANY_STEPS = {.relative = 1e-7, .absolute = 1e-9};

Tensor *with_grad(Tensor *parameter, Tensor *grad) {
  object_retain(grad);
  object_release(parameter->grad);
  parameter->grad = grad;
  return trainable(parameter);
}

Module *small_network(DType dtype, uint64_t seed) {
  Random random = random_seeded(seed);
  Module *first = linear_new(3, 4, false, &random);
  Module *last = linear_new(4, 3, true, &random);
  return module_to(SEQUENTIAL(first, batch_norm_new(4), relu_new(), last), dtype);
}

double backward_on_batch(Module *model, Tensor *x, const Tensor *labels) {
  SCOPE;
  module_zero_grad(model);
  Tensor *loss = tensor_cross_entropy(module_call(model, x), labels);
  check_ok(CHECK_SITE("the backward pass on a batch"), tensor_backward(loss, NULL));
  return value_at(loss, 0);
}

Module *network_from(SavedTensors state) {
  Module *model = small_network(DTYPE_F64, 0);
  CHECK_OK(module_load_state_dict(model, checkpoint_decode(state.bytes, state.size)));
  return model;
}

void check_trajectory(CheckSite site, Optimizer *optimizer, Module *model, SavedTensors data,
                      SavedTensors expected) {
  check_ok(site, optimizer != NULL);
  const Dict *batches = checkpoint_decode(data.bytes, data.size);
  Tensor *losses = make_filled(DTYPE_F64, SHAPE(TRAJECTORY_STEPS), 0);
  for (int step = 0; step < TRAJECTORY_STEPS; step++) {
    SCOPE;
    Tensor *x = view_select(dict_get(batches, "x"), 0, step % 2);
    const Tensor *labels = view_select(dict_get(batches, "labels"), 0, step % 2);
    set_value_at(losses, step, backward_on_batch(model, x, labels));
    check_ok(site, optimizer_step(optimizer));
  }
  Dict *result = module_state_dict(model);
  dict_set(result, "losses", losses);
  site.expression = "the run of 20 steps";
  check_sample(site, result, checkpoint_decode(expected.bytes, expected.size), AFTER_MANY_STEPS);
}
