/* Tests of taking a snapshot. */
#include "forge/state_dict.h"
#include "expected.inc"
#include "forge/buffers.h"
#include "networks.h"

Test(state_dict, keys_match_pytorch,
     .description = "Parameters and buffers are state. Children only lend their names.") {
  SCOPE;
  Module *network = make_network(3, 4, 2, 1);
  StateDict *state = module_state_dict(network);
  CHECK_NAMES(state, network_keys);
  CHECK_TENSOR(ITEM(state, "1.running_var"), F32(SHAPE(4), 1, 1, 1, 1));
  CHECK_TENSOR(ITEM(state, "1.num_batches_tracked"), I64(SHAPE(), 0));
}

Test(state_dict, values_are_copies,
     .description = "Training goes on after the snapshot. Should the snapshot notice?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *weight = F32(SHAPE(2), 1, 2);
  CHECK_OK(module_set_parameter(module, "weight", weight));
  StateDict *state = module_state_dict(module);
  set_value_at(weight, 0, 99);
  CHECK_VALUES(ITEM(state, "weight"), 1, 2);
}

Test(state_dict, leaves_out_unsaved_buffers,
     .description = "Which member of an entry says whether it is saved?") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "scratch", make_scalar(1), false));
  CHECK_OK(module_register_buffer(module, "steps", make_scalar(2), true));
  CHECK_NAMES(module_state_dict(module), "steps");
}
