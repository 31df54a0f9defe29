/* Exercise "resume": other data, and the corners. */
#include <stdio.h>

#include "trajectory.h"

static void take_steps(Optimizer *optimizer, Tensor *p, int first, int last) {
  for (int step = first; step < last; step++) {
    with_grad(p, make_random(p->dtype, p->shape, step));
    CHECK_OK(optimizer_step(optimizer));
  }
}

static Optimizer *heavy_sgd(Tensor *p) {
  return sgd_new(TENSORS({"p", p}), (SgdOptions){0.1, .momentum = 0.9, .weight_decay = 0.1});
}

static Optimizer *decaying_adamw(Tensor *p) {
  return adamw_new(TENSORS({"p", p}), (AdamOptions){0.1, 0.9, 0.99, 1e-8, .weight_decay = 0.1});
}

/* The optimiser that resumes has taken steps of its own, which the load must erase. */
static void check_resumes(Optimizer *(*make)(Tensor *)) {
  Tensor *p = trainable(make_random(DTYPE_F32, SHAPE(2, 3), 50));
  Optimizer *original = make(p);
  take_steps(original, p, 0, 3);
  Tensor *q = trainable(make_copy(p));
  Optimizer *resumed = make(q);
  take_steps(resumed, q, 20, 21);
  CHECK_OK(raw_copy_into(q, p) &&
           optimizer_load_state_dict(resumed, optimizer_state_dict(original)));
  take_steps(original, p, 3, 6);
  take_steps(resumed, q, 3, 6);
  CHECK_TENSOR_EXACT(q, p);
}

Test(resume, sgd_resumes_bit_for_bit,
     .description = "Does the first step after a load use the velocity that was loaded?") {
  SCOPE;
  check_resumes(heavy_sgd);
}

Test(resume, adamw_resumes_bit_for_bit, .description = "Is the count of steps loaded too?") {
  SCOPE;
  check_resumes(decaying_adamw);
}

Test(resume, copies_the_state_in,
     .description = "After a load, whose tensors does a step write to?") {
  SCOPE;
  Tensor *p = with_grad(F32(SHAPE(2), 0, 0), F32(SHAPE(2), 0, 0));
  Optimizer *sgd = sgd_new(TENSORS({"p", p}), (SgdOptions){.learning_rate = 1, .momentum = 0.5});
  Tensor *velocity = scattered(F64(SHAPE(2), 2, 4));
  CHECK_OK(optimizer_load_state_dict(sgd, TENSORS({"0.momentum_buffer", velocity})));
  CHECK_OK(optimizer_step(sgd));
  CHECK_VALUES(p, -1, -2);
  CHECK_VALUES(velocity, 2, 4);
  CHECK_SAMPLE(optimizer_state_dict(sgd), TENSORS({"0.momentum_buffer", F32(SHAPE(2), 1, 2)}));
}

Test(resume, failed_load_changes_nothing,
     .description = "Is every key checked before the first one is copied?") {
  SCOPE;
  Optimizer *adam = adam_new(TENSORS({"p", trainable(F32(SHAPE(2), 0, 0))}), ADAM_DEFAULTS);
  Tensor *zeros = F32(SHAPE(2), 0, 0);
  StateDict *state = TENSORS({"0.step", I64(SHAPE(), 5)}, {"0.exp_avg", F32(SHAPE(2), 1, 1)},
                             {"0.exp_avg_sq", F32(SHAPE(1, 2), 1, 1)});
  CHECK_FAILS(optimizer_load_state_dict(adam, state), ERROR_VALUE, "0.exp_avg_sq", "[2]", "[1, 2]");
  CHECK_SAMPLE(optimizer_state_dict(adam),
               TENSORS({"0.step", I64(SHAPE(), 0)}, {"0.exp_avg", zeros}, {"0.exp_avg_sq", zeros}));
  CHECK_PASSES_ERROR_ON(optimizer_load_state_dict(adam, NULL));
  CHECK_PASSES_ERROR_ON(optimizer_load_state_dict(NULL, state));
  CHECK_PASSES_ERROR_ON(optimizer_state_dict(NULL));
}

Test(resume, numbers_many_parameters,
     .description = "Is there room in your keys for a position of two digits?") {
  SCOPE;
  Dict *parameters = dict_new();
  Dict *expected = dict_new();
  for (int i = 0; i < 12; i++) {
    char name[40];
    snprintf(name, sizeof name, "layer.%d.bias", 20 - i);
    dict_set(parameters, name, with_grad(F64(SHAPE(), 0), F64(SHAPE(), i)));
    snprintf(name, sizeof name, "%d.momentum_buffer", i);
    dict_set(expected, name, F64(SHAPE(), i));
  }
  Optimizer *sgd = sgd_new(parameters, (SgdOptions){.momentum = 0.5});
  CHECK_OK(optimizer_step(sgd));
  CHECK_SAMPLE(optimizer_state_dict(sgd), expected);
}
