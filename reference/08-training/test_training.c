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

// @solution-below
Test(my_training, clipping_refuses_nan) {
  SCOPE;
  Dict *parameters = TENSORS({"p", with_grad(F32(SHAPE(), 0), F32(SHAPE(), NAN))});
  CHECK_FAILS(clip_grad_norm(parameters, 1) >= 0, ERROR_VALUE);
  CHECK_FAILS(clip_grad_norm(dict_new(), NAN) >= 0, ERROR_VALUE);
}

Test(my_training, options_are_checked) {
  SCOPE;
  Dict *parameters = TENSORS({"p", trainable(F32(SHAPE(), 0))});
  CHECK_FAILS(adam_new(parameters, (AdamOptions){.beta2 = 2}), ERROR_VALUE);
  CHECK_FAILS(adam_new(parameters, (AdamOptions){.epsilon = -1}), ERROR_VALUE);
  CHECK_FAILS(adam_new(parameters, (AdamOptions){.weight_decay = -1}), ERROR_VALUE);
  CHECK_FAILS(optimizer_set_learning_rate(adam_new(parameters, ADAM_DEFAULTS), -1), ERROR_VALUE);
}

Test(my_training, a_dataset_needs_rows) {
  SCOPE;
  CHECK_FAILS(tensor_dataset_new(dict_new()), ERROR_VALUE);
  CHECK_FAILS(tensor_dataset_new(TENSORS({"x", F32(SHAPE(), 0)})), ERROR_VALUE);
  CHECK_FAILS(collate(NULL, 0), ERROR_VALUE);
}

Test(my_training, a_loader_reports_what_it_cannot_read) {
  SCOPE;
  SpyDataset *spy = spy_dataset(2);
  spy->failing = 0;
  Loader *loader = loader_new(&spy->dataset, (LoaderOptions){.batch_size = 2});
  CHECK_FAILS(loader_batch(loader, 0, 0), ERROR_IO);
  CHECK_FAILS(loader_batch(loader, -1, 0), ERROR_VALUE);
  CHECK_FAILS(loader_batch(loader, 0, -1), ERROR_INDEX);
}

Test(my_training, null_passes_the_error_on) {
  SCOPE;
  CHECK_PASSES_ERROR_ON(clip_grad_norm(NULL, 1) >= 0);
  CHECK_PASSES_ERROR_ON(optimizer_step(sgd_new(NULL, (SgdOptions){0})));
  CHECK_PASSES_ERROR_ON(optimizer_zero_grad(adam_new(NULL, ADAM_DEFAULTS)));
  CHECK_PASSES_ERROR_ON(optimizer_load_state_dict(NULL, optimizer_state_dict(NULL)));
  CHECK_PASSES_ERROR_ON(dataset_item(tensor_dataset_new(NULL), 0));
  CHECK_PASSES_ERROR_ON(loader_batch(loader_new(NULL, (LoaderOptions){0}), 0, 0));
  CHECK_PASSES_ERROR_ON(loader_length(NULL) >= 0);
}
