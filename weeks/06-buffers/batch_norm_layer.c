/* Batch norm as a module. The contracts are in forge/batch_norm.h. */
#include <inttypes.h>

#include "forge/batch_norm.h"
#include "forge/buffers.h"

Module *batch_norm_of_type(const ModuleType *type, int64_t channels) {
  TODO();
}

Tensor *batch_norm_forward(Module *self, Tensor *x) {
  TODO();
}

Module *batch_norm_new(int64_t channels) {
  TODO();
}
