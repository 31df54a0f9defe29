/* Tests of reading the bytes of a file. */
#include "expected.inc"
#include "forge/checkpoint.h"
#include "networks.h"

Test(decode, reads_what_pytorch_wrote,
     .description = "safetensors.h does the parsing. What is left to do for each tensor?") {
  SCOPE;
  StateDict *state = checkpoint_decode(small_file, sizeof small_file);
  CHECK_FIXTURE(ITEM(state, "matrix"), &small_matrix);
  CHECK_FIXTURE(ITEM(state, "steps"), &small_steps);
  CHECK_INT(state->count, 2);
}

Test(decode, a_pytorch_network_gives_the_same_outputs,
     .description = "If the first three exercises pass, the fault is in the decoding.") {
  SCOPE;
  Module *network = make_network(3, 4, 2, 1);
  CHECK_OK(module_load_state_dict(network, checkpoint_decode(network_file, sizeof network_file)));
  CHECK_FIXTURE(module_call(network, from_fixture(&network_x)), &network_y);
}
