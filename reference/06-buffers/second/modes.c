/* Switching the mode or the dtype of a whole model. The contracts are in forge/modes.h. */
#include <string.h>

#include "forge/modes.h"

Module *module_train(Module *module, bool mode) {
  if (module == NULL) {
    return NULL;
  }
  SCOPE;
  module->training = mode;
  const Dict *descendants = module_named(module, "", ENTRY_CHILD);
  for (int64_t i = 0; i < descendants->count; i++) {
    Module *descendant = descendants->items[i].value;
    descendant->training = mode;
  }
  return module;
}

Module *module_eval(Module *module) {
  return module_train(module, false);
}

/* Makes `tensor` look at a cast copy of its elements. NULL and i64 are left alone. */
static void cast_in_place(Tensor *tensor, DType dtype) {
  if (tensor == NULL || !dtype_is_float(tensor->dtype) || tensor->dtype == dtype) {
    return;
  }
  SCOPE;
  const Tensor *cast = raw_cast(tensor, dtype);
  object_release(tensor->storage);
  tensor->storage = object_retain(cast->storage);
  tensor->dtype = dtype;
  tensor->offset = cast->offset;
  memcpy(tensor->strides, cast->strides, cast->shape.rank * sizeof *cast->strides);
}

Module *module_to(Module *module, DType dtype) {
  if (module == NULL) {
    return NULL;
  }
  if (!dtype_is_float(dtype)) {
    error_set(ERROR_TYPE, "a module can only be cast to a float type, not %s", dtype_name(dtype));
    return NULL;
  }
  SCOPE;
  const Dict *walk = module_walk(module, "");
  for (int64_t i = 0; i < walk->count; i++) {
    const Entry *entry = walk->items[i].value;
    if (entry->kind == ENTRY_PARAMETER || entry->kind == ENTRY_BUFFER) {
      Tensor *tensor = entry->value;
      cast_in_place(tensor, dtype);
      cast_in_place(tensor->grad, dtype);
    }
  }
  return module;
}
