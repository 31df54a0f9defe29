/* Tests of saving and loading files. */
#include <stdio.h>

#include "forge/checkpoint.h"
#include "networks.h"

Test(files, a_saved_network_can_be_loaded,
     .description = "Saving is encoding and then writing. Loading is the reverse.") {
  SCOPE;
  const char *path = "public-network.safetensors";
  Module *source = make_network(3, 4, 2, 1);
  Module *target = make_network(3, 4, 2, 2);
  CHECK_OK(checkpoint_save(module_state_dict(source), path));
  StateDict *state = checkpoint_load(path);
  remove(path);
  CHECK_OK(module_load_state_dict(target, state));
  Tensor *x = make_random(DTYPE_F32, SHAPE(5, 3), 3);
  CHECK_TENSOR_EXACT(module_call(target, x), module_call(source, x));
}

Test(files, a_missing_file_is_named, .description = "The user needs to know which file it was.") {
  SCOPE;
  const char *path = "public-missing.safetensors";
  CHECK_FAILS(checkpoint_load(path), ERROR_IO, path);
  CHECK_OK(checkpoint_save(dict_new(), path));
  StateDict *state = checkpoint_load(path);
  remove(path);
  CHECK_NAMES(state, "");
}
