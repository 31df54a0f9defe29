/* Buffers, and lists of them. The contracts are in forge/buffers.h. */
#include <inttypes.h>

#include "forge/buffers.h"

bool module_register_buffer(Module *module, const char *name, Tensor *tensor, bool persistent) {
  TODO();
}

Tensor *module_buffer(const Module *module, const char *name) {
  TODO();
}

bool module_assign_buffer(Module *module, const char *name, Tensor *tensor) {
  TODO();
}

Dict *module_named_buffers(const Module *module, const char *prefix) {
  TODO();
}

bool module_register_buffer_list(Module *module, const char *name, Tensor *const tensors[],
                                 int64_t count, bool persistent) {
  TODO();
}

TensorList *module_buffer_list(const Module *module, const char *name) {
  TODO();
}

bool module_assign_buffer_list(Module *module, const char *name, Tensor *const tensors[],
                               int64_t count) {
  TODO();
}
