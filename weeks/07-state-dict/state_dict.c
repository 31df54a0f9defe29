/* Taking a snapshot of a module's state, and putting one back. The contracts are in
 * forge/state_dict.h. */
#include "forge/state_dict.h"

StateDict *module_state_dict(const Module *module) {
  TODO();
}

bool module_load_state_dict(Module *module, const StateDict *state) {
  TODO();
}
