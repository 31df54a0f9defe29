/* More tests of reading the bytes of a file. */
#include <string.h>

#include "expected.inc"
#include "forge/checkpoint.h"
#include "networks.h"

Test(decode, widens_half_precision,
     .description = "The bytes in the file and the bytes in the tensor need not be as many.") {
  SCOPE;
  StateDict *state = checkpoint_decode(mixed_file, sizeof mixed_file);
  CHECK_TENSOR_EXACT(ITEM(state, "half"), from_fixture(&mixed_half));
  CHECK_TENSOR_EXACT(ITEM(state, "brain"), from_fixture(&mixed_brain));
  CHECK_TENSOR_EXACT(ITEM(state, "double"), from_fixture(&mixed_double));
  CHECK_FIXTURE(ITEM(state, "empty"), &mixed_empty);
  CHECK_FIXTURE(ITEM(state, "scalar"), &mixed_scalar);
}

Test(decode, keeps_no_pointer_into_the_file,
     .description = "The bytes may lie at any address, and be overwritten after the call.") {
  SCOPE;
  unsigned char bytes[1 + sizeof network_file];
  memcpy(bytes + 1, network_file, sizeof network_file);
  StateDict *state = NULL;
  {
    SCOPE;
    state = scope_export(checkpoint_decode(bytes + 1, sizeof network_file));
  }
  memset(bytes, 0, sizeof bytes);
  CHECK_OWN_STORAGE(ITEM(state, "0.bias"), ITEM(state, "0.weight"));
  Module *network = make_network(2, 5, 3, 1);
  CHECK_OK(module_load_state_dict(network, state));
  CHECK_FIXTURE(module_call(network, from_fixture(&network_x)), &network_y);
}

Test(decode, follows_the_order_of_the_data,
     .description = "Keep the order in which the parser lists the tensors.") {
  SCOPE;
  static const char file[] = "\x70\0\0\0\0\0\0\0"
                             "{\"a\":{\"dtype\":\"F16\",\"shape\":[1],\"data_offsets\":[2,4]},"
                             "\"b\":{\"dtype\":\"F16\",\"shape\":[1],\"data_offsets\":[0,2]}}     "
                             "\0\x3c\0\x40";
  StateDict *state = checkpoint_decode(file, sizeof file - 1);
  CHECK_NAMES(state, "b, a");
  CHECK_VALUES(ITEM(state, "a"), 2);
}

Test(decode, a_damaged_file_is_an_error,
     .description = "What does the parser return when it refuses a file?") {
  SCOPE;
  CHECK_FAILS(checkpoint_decode(mixed_file, sizeof mixed_file - 1), ERROR_IO);
  CHECK_FAILS(checkpoint_decode(mixed_file, 20), ERROR_IO);
  CHECK_FAILS(checkpoint_decode(mixed_file, 0), ERROR_IO);
  CHECK_OK(checkpoint_decode(mixed_file, sizeof mixed_file));
}
