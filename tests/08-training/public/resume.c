/* Exercise "resume": an optimiser's state, saved and loaded. */
#include "forge/checkpoint.h"
#include "forge/loader.h"
#include "trajectory.h"

Test(resume, names_the_state_of_sgd,
     .description = "Are the keys made from a parameter's name, or its position?") {
  SCOPE;
  Dict *parameters = TENSORS({"w", with_grad(F32(SHAPE(2), 0, 0), F32(SHAPE(2), 1, 2))},
                             {"b", trainable(F64(SHAPE(), 0))});
  Optimizer *sgd = sgd_new(parameters, (SgdOptions){.learning_rate = 1, .momentum = 0.5});
  CHECK_OK(optimizer_step(sgd));
  CHECK_SAMPLE(optimizer_state_dict(sgd), TENSORS({"0.momentum_buffer", F32(SHAPE(2), 1, 2)},
                                                  {"1.momentum_buffer", F64(SHAPE(), 0)}));
  CHECK_SAMPLE(optimizer_state_dict(sgd_new(parameters, (SgdOptions){0})), dict_new());
}

Test(resume, takes_a_snapshot_of_adam,
     .description = "Does a later step change a state dict that was taken earlier?") {
  SCOPE;
  Dict *parameters = TENSORS({"p", with_grad(F64(SHAPE(1), 0), F64(SHAPE(1), 4))});
  Optimizer *adam = adam_new(parameters, (AdamOptions){.beta1 = 0.5, .beta2 = 0.75});
  CHECK_OK(optimizer_step(adam));
  StateDict *state = optimizer_state_dict(adam);
  CHECK_OK(optimizer_step(adam));
  CHECK_SAMPLE(state, TENSORS({"0.step", I64(SHAPE(), 1)}, {"0.exp_avg", F64(SHAPE(1), 2)},
                              {"0.exp_avg_sq", F64(SHAPE(1), 4)}));
}

Test(resume, refuses_the_state_of_another_optimiser,
     .description = "Which function of week 7 has these checks already?") {
  SCOPE;
  Dict *parameters = TENSORS({"p", trainable(F32(SHAPE(2), 0, 0))});
  Optimizer *sgd = sgd_new(parameters, (SgdOptions){.momentum = 0.5});
  Optimizer *adam = adam_new(parameters, ADAM_DEFAULTS);
  CHECK_OK(optimizer_load_state_dict(adam, optimizer_state_dict(adam)));
  CHECK_FAILS(optimizer_load_state_dict(adam, optimizer_state_dict(sgd)), ERROR_KEY,
              "0.momentum_buffer", "0.step", "0.exp_avg_sq");
}

/* Steps `first` to `last` - 1 of a run with three batches an epoch, and a loader of its own. */
static void train(Module *model, Optimizer *optimizer, int first, int last) {
  SCOPE;
  Dict *data = TENSORS({"x", make_random(DTYPE_F32, SHAPE(8, 3), 1)},
                       {"label", I64(SHAPE(8), 0, 1, 2, 0, 1, 2, 0, 1)});
  LoaderOptions options = {.batch_size = 3, .shuffle = shuffle_uniform, .seed = 2};
  Loader *loader = loader_new(tensor_dataset_new(data), options);
  for (int step = first; step < last; step++) {
    const Sample *batch = loader_batch(loader, step / 3, step % 3);
    backward_on_batch(model, dict_get(batch, "x"), dict_get(batch, "label"));
    CHECK_OK(optimizer_step(optimizer));
  }
}

static StateDict *through_a_checkpoint(const StateDict *state) {
  const Storage *file = checkpoint_encode(state);
  CHECK_OK(file);
  return checkpoint_decode(file->data, file->bytes);
}

Test(resume, resumed_run_equals_an_uninterrupted_one,
     .description = "Is all that a step depends on in the state dict?") {
  SCOPE;
  Module *model = small_network(DTYPE_F32, 1);
  Optimizer *adam = adam_new(module_parameters(model), ADAM_DEFAULTS);
  train(model, adam, 0, 4);
  StateDict *saved_model = through_a_checkpoint(module_state_dict(model));
  StateDict *saved_adam = through_a_checkpoint(optimizer_state_dict(adam));
  train(model, adam, 4, 7);

  Module *resumed = small_network(DTYPE_F32, 99);
  Optimizer *resumed_adam = adam_new(module_parameters(resumed), ADAM_DEFAULTS);
  CHECK_OK(module_load_state_dict(resumed, saved_model));
  CHECK_OK(optimizer_load_state_dict(resumed_adam, saved_adam));
  train(resumed, resumed_adam, 4, 7);
  CHECK_SAMPLE(module_state_dict(resumed), module_state_dict(model));
  CHECK_SAMPLE(optimizer_state_dict(resumed_adam), optimizer_state_dict(adam));
}
