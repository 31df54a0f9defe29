/* Switching the mode or the dtype of a whole model. The contracts are in forge/modes.h. */
#include <string.h>

#include "forge/modes.h"

Module *module_train(Module *module, bool mode) {
  TODO();
}

Module *module_eval(Module *module) {
  TODO();
}

Module *module_to(Module *module, DType dtype) {
  TODO();
}
