/* Batch norm as a module. The contracts are in forge/batch_norm.h. */
#include <inttypes.h>

#include "forge/batch_norm.h"
#include "forge/buffers.h"
#include "forge/iterator.h"

static const char COUNTER[] = "num_batches_tracked";

Module *batch_norm_of_type(const ModuleType *type, int64_t channels) {
  if (channels < 1) {
    error_set(ERROR_VALUE, "batch norm needs at least 1 channel, got %" PRId64, channels);
    return NULL;
  }
  Shape shape = SHAPE(channels);
  if (shape_numel(shape) < 0) {
    return NULL;
  }
  SCOPE;
  Module *module = module_new(type);
  // The names and the shape are valid, so none of these can fail.
  module_set_parameter(module, "weight", tensor_full(shape, DTYPE_F32, 1));
  module_set_parameter(module, "bias", tensor_zeros(shape, DTYPE_F32));
  module_register_buffer(module, "running_mean", tensor_zeros(shape, DTYPE_F32), true);
  module_register_buffer(module, "running_var", tensor_full(shape, DTYPE_F32, 1), true);
  module_register_buffer(module, COUNTER, tensor_zeros(SHAPE(), DTYPE_I64), true);
  return scope_export(module);
}

/* Adds 1 in place. A buffer can be assigned anything, so this takes any shape and dtype. */
static void increment(Tensor *counter) {
  Iterator it = ITERATOR(counter);
  while (iterator_next(&it)) {
    Run run = it.runs[0];
    for (int64_t i = 0; i < it.length; i++) {
      if (run.dtype == DTYPE_I64) {
        ((int64_t *)run.data)[i * run.step]++; // exact, unlike a double
      } else {
        run_set(run, i, run_get(run, i) + 1);
      }
    }
  }
}

Tensor *batch_norm_forward(Module *self, Tensor *x) {
  if (x == NULL) {
    return NULL;
  }
  // Looked up before the op, which changes the running statistics.
  Tensor *counter = module_buffer(self, COUNTER);
  if (counter == NULL) {
    return NULL;
  }
  Tensor *y = tensor_batch_norm(x, module_parameter(self, "weight"), module_parameter(self, "bias"),
                                module_buffer(self, "running_mean"),
                                module_buffer(self, "running_var"), self->training);
  if (y != NULL && self->training) {
    increment(counter);
  }
  return y;
}

static const ModuleType BATCH_NORM_1D = {.name = "BatchNorm1d", .forward = batch_norm_forward};

Module *batch_norm_new(int64_t channels) {
  return batch_norm_of_type(&BATCH_NORM_1D, channels);
}
