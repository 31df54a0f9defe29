/* Your own tests for week 8. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "forge/clip.h"
#include "forge/loader.h"
#include "trajectory.h"

Test(my_training, a_learning_rate_of_zero_changes_nothing) {
  SCOPE;
  Tensor *p = with_grad(F32(SHAPE(1), 5), F32(SHAPE(1), 1));
  CHECK_OK(optimizer_step(sgd_new(TENSORS({"p", p}), (SgdOptions){.learning_rate = 0})));
  CHECK_VALUES(p, 5);
}

/* One f64 parameter that is 1, with this gradient, and one that has none. */
static Dict *one_active_parameter(double gradient) {
  return TENSORS({"active", with_grad(F64(SHAPE(1), 1), F64(SHAPE(1), gradient))},
                 {"idle", trainable(F64(SHAPE(1), 7))});
}

Test(my_training, clipping_scales_all_gradients_by_one_factor) {
  SCOPE;
  Dict *parameters = one_active_parameter(3);
  Tensor *other = with_grad(F32(SHAPE(1), 0), scattered(F32(SHAPE(1), 4)));
  dict_set(parameters, "other", other);
  CHECK_NEAR(clip_grad_norm(parameters, 10), 5, 1e-12);
  CHECK_VALUES(other->grad, 4);
  CHECK_NEAR(clip_grad_norm(parameters, 1), 5, 1e-12);
  CHECK_VALUES(other->grad, 0.8);
}

Test(my_training, clipping_refuses_bad_norms) {
  SCOPE;
  CHECK_FAILS(clip_grad_norm(one_active_parameter(1), -1) != -1, ERROR_VALUE);
  CHECK_FAILS(clip_grad_norm(one_active_parameter(1), NAN) != -1, ERROR_VALUE);
  CHECK_FAILS(clip_grad_norm(one_active_parameter(INFINITY), 1) != -1, ERROR_VALUE);
}

Test(my_training, momentum_outlasts_a_change_of_learning_rate) {
  SCOPE;
  Dict *parameters = one_active_parameter(2);
  Tensor *active = dict_get(parameters, "active");
  Optimizer *sgd = sgd_new(parameters, (SgdOptions){.learning_rate = 0.5, .momentum = 0.5});
  CHECK_OK(optimizer_step(sgd));
  CHECK_OK(optimizer_set_learning_rate(sgd, 1));
  CHECK_OK(optimizer_step(sgd));
  CHECK_VALUES(active, -3);
  CHECK_VALUES(dict_get(parameters, "idle"), 7);
  CHECK_OK(optimizer_zero_grad(sgd));
  CHECK_NULL(active->grad);
}

Test(my_training, only_adamw_keeps_the_decay_out_of_the_moments) {
  SCOPE;
  AdamOptions options = {.learning_rate = 0.1, .beta1 = 0.9, .beta2 = 0.99, .weight_decay = 3};
  Dict *coupled = one_active_parameter(-1);
  CHECK_OK(optimizer_step(adam_new(coupled, options)));
  CHECK_VALUES(dict_get(coupled, "active"), 0.9);
  Dict *decoupled = one_active_parameter(-1);
  CHECK_OK(optimizer_step(adamw_new(decoupled, options)));
  CHECK_VALUES(dict_get(decoupled, "active"), 0.7 + 0.1);
}

Test(my_training, each_parameter_resumes_its_own_step_count) {
  SCOPE;
  Optimizer *first = adam_new(one_active_parameter(1), ADAM_DEFAULTS);
  Optimizer *second = adam_new(one_active_parameter(1), ADAM_DEFAULTS);
  CHECK_OK(optimizer_step(first));
  CHECK_OK(optimizer_load_state_dict(second, optimizer_state_dict(first)));
  CHECK_OK(optimizer_step(second));
  CHECK_VALUES(dict_get(optimizer_state_dict(second), "0.step"), 2);
  CHECK_VALUES(dict_get(optimizer_state_dict(second), "1.step"), 0);
}

Test(my_training, bad_options_are_named) {
  SCOPE;
  Dict *parameters = one_active_parameter(1);
  CHECK_FAILS(sgd_new(dict_new(), (SgdOptions){0}), ERROR_VALUE);
  CHECK_FAILS(sgd_new(parameters, (SgdOptions){.momentum = -1}), ERROR_VALUE, "momentum");
  CHECK_FAILS(adam_new(parameters, (AdamOptions){.beta1 = 1}), ERROR_VALUE, "beta1");
  CHECK_FAILS(adam_new(parameters, (AdamOptions){.beta2 = NAN}), ERROR_VALUE, "beta2");
  CHECK_FAILS(adamw_new(parameters, (AdamOptions){.epsilon = INFINITY}), ERROR_VALUE, "epsilon");
  Optimizer *sgd = sgd_new(parameters, (SgdOptions){0});
  CHECK_FAILS(optimizer_set_learning_rate(sgd, NAN), ERROR_VALUE, "learning_rate");
}

Test(my_training, a_tensor_dataset_gives_views_of_rows) {
  SCOPE;
  Tensor *x = make_range(DTYPE_F32, SHAPE(3, 2));
  Dict *tensors = TENSORS({"x", x});
  Dataset *dataset = tensor_dataset_new(tensors);
  dict_remove(tensors, "x");
  CHECK_VALUES(dict_get(dataset_item(dataset, 2), "x"), 4, 5);
  CHECK_VIEW_OF(dict_get(dataset_item(dataset, 2), "x"), x);
  CHECK_FAILS(dataset_item(dataset, 3), ERROR_INDEX, "3");
  CHECK_FAILS(dataset_item(dataset, -1), ERROR_INDEX, "-1", "3");
}

Test(my_training, a_tensor_dataset_needs_equally_many_rows) {
  SCOPE;
  CHECK_FAILS(tensor_dataset_new(dict_new()), ERROR_VALUE);
  CHECK_FAILS(tensor_dataset_new(TENSORS({"lone", F32(SHAPE(), 1)})), ERROR_VALUE, "lone");
  Dict *uneven = TENSORS({"short", F32(SHAPE(1), 1)}, {"long", F32(SHAPE(2), 1, 2)});
  CHECK_FAILS(tensor_dataset_new(uneven), ERROR_VALUE, "short", "long", "[1]", "[2]");
}

Test(my_training, collate_names_what_does_not_match) {
  SCOPE;
  Sample *plain = TENSORS({"image", F32(SHAPE(1), 1)});
  Sample *wider = TENSORS({"image", F32(SHAPE(2), 1, 2)});
  Sample *labelled = TENSORS({"image", F32(SHAPE(1), 1)}, {"label", I64(SHAPE(), 0)});
  CHECK_FAILS(collate(&plain, 0), ERROR_VALUE);
  CHECK_FAILS(collate((Sample *[]){plain, wider}, 2), ERROR_VALUE, "image", "[1]", "[2]");
  CHECK_FAILS(collate((Sample *[]){plain, labelled}, 2), ERROR_KEY, "label");
  CHECK_FAILS(collate((Sample *[]){labelled, plain}, 2), ERROR_KEY, "label");
  CHECK_PASSES_ERROR_ON(collate((Sample *[]){plain, NULL}, 2));
}

Test(my_training, the_last_batch_may_be_short_or_dropped) {
  SCOPE;
  Dataset *dataset = &spy_dataset(5)->dataset;
  Loader *loader = loader_new(dataset, (LoaderOptions){.batch_size = 3});
  CHECK_VALUES(dict_get(loader_batch(loader, 0, 1), "id"), 3, 4);
  CHECK_FAILS(loader_batch(loader, 0, 2), ERROR_INDEX, "2");
  CHECK_FAILS(loader_batch(loader, -1, 0), ERROR_VALUE);
  LoaderOptions dropping = {.batch_size = 3, .drop_last = true};
  CHECK_INT(loader_length(loader_new(dataset, dropping)), 1);
  CHECK_FAILS(loader_new(dataset, (LoaderOptions){0}), ERROR_VALUE);
}

Test(my_training, a_batch_does_not_depend_on_earlier_calls) {
  SCOPE;
  SpyDataset *spy = spy_dataset(20);
  LoaderOptions options = {.batch_size = 20, .shuffle = shuffle_uniform, .seed = 3};
  Loader *loader = loader_new(&spy->dataset, options);
  Sample *first = loader_batch(loader, 0, 0);
  CHECK_SAMPLE(loader_batch(loader, 0, 0), first);
  spy->failing = 4;
  CHECK_FAILS(loader_batch(loader, 1, 0), ERROR_IO, "unreadable");
  spy->failing = -1;
  CHECK_SAMPLE(loader_batch(loader, 0, 0), first);
}

Test(my_training, null_passes_the_error_on) {
  SCOPE;
  CHECK_PASSES_ERROR_ON(clip_grad_norm(NULL, 1) != -1);
  CHECK_PASSES_ERROR_ON(sgd_new(NULL, (SgdOptions){0}));
  CHECK_PASSES_ERROR_ON(optimizer_step(NULL));
  CHECK_PASSES_ERROR_ON(optimizer_zero_grad(NULL));
  CHECK_PASSES_ERROR_ON(optimizer_set_learning_rate(NULL, 1));
  CHECK_PASSES_ERROR_ON(optimizer_state_dict(NULL));
  CHECK_PASSES_ERROR_ON(optimizer_load_state_dict(NULL, dict_new()));
  CHECK_PASSES_ERROR_ON(tensor_dataset_new(NULL));
  CHECK_PASSES_ERROR_ON(dataset_item(NULL, 0));
  CHECK_PASSES_ERROR_ON(loader_new(NULL, (LoaderOptions){.batch_size = 1}));
  CHECK_PASSES_ERROR_ON(loader_length(NULL) != -1);
  CHECK_PASSES_ERROR_ON(loader_batch(NULL, 0, 0));
}
