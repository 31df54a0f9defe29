/* Batch norm as a module. The contracts are in forge/batch_norm.h. */
#include <inttypes.h>

#include "forge/batch_norm.h"
#include "forge/buffers.h"

// @exercise
Module *batch_norm_of_type(const ModuleType *type, int64_t channels) {
  if (channels < 1) {
    error_set(ERROR_VALUE, "a %s cannot have %" PRId64 " channels", type->name, channels);
    return NULL;
  }
  SCOPE;
  Module *module = module_new(type);
  Shape shape = SHAPE(channels);
  if (!module_set_parameter(module, "weight", tensor_full(shape, DTYPE_F32, 1))) {
    return NULL;
  }
  module_set_parameter(module, "bias", tensor_zeros(shape, DTYPE_F32));
  module_register_buffer(module, "running_mean", tensor_zeros(shape, DTYPE_F32), true);
  module_register_buffer(module, "running_var", tensor_full(shape, DTYPE_F32, 1), true);
  module_register_buffer(module, "num_batches_tracked", tensor_zeros(SHAPE(), DTYPE_I64), true);
  return scope_export(module);
}

// @exercise
Tensor *batch_norm_forward(Module *self, Tensor *x) {
  Tensor *batches = x == NULL ? NULL : module_buffer(self, "num_batches_tracked");
  if (batches == NULL) {
    return NULL;
  }
  Tensor *y = tensor_batch_norm(x, module_parameter(self, "weight"), module_parameter(self, "bias"),
                                module_buffer(self, "running_mean"),
                                module_buffer(self, "running_var"), self->training);
  if (y != NULL && self->training) {
    raw_fill(batches, tensor_item(batches) + 1);
  }
  return y;
}

// @solution
static const ModuleType BATCH_NORM_1D = {.name = "BatchNorm1d", .forward = batch_norm_forward};

// @exercise
Module *batch_norm_new(int64_t channels) {
  return batch_norm_of_type(&BATCH_NORM_1D, channels);
}
