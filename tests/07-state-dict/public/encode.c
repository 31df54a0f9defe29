/* Tests of writing the bytes of a file. */
#include <string.h>

#include "forge/checkpoint.h"
#include "forge/safetensors.h"
#include "networks.h"

Test(encode, lays_out_length_header_and_data,
     .description = "Eight bytes of length, a padded header, and then nothing but the elements.") {
  SCOPE;
  Storage *file = checkpoint_encode(DICT({"bias", F32(SHAPE(2), 1.5, -2)}));
  CHECK_OK(file);
  CHECK_OK(safetensors_parse(file->data, file->bytes));
  uint64_t length = 0;
  memcpy(&length, file->data, sizeof length);
  CHECK_INT(length % 8, 0);
  float values[2];
  CHECK_INT(file->bytes, sizeof length + length + sizeof values);
  memcpy(values, (char *)file->data + sizeof length + length, sizeof values);
  CHECK_NEAR(values[0], 1.5, 0);
  CHECK_NEAR(values[1], -2, 0);
}

Test(encode, decodes_to_the_same_state,
     .description = "Each tensor's offsets start where the last one's ended.") {
  SCOPE;
  Tensor *weight = scattered(make_range(DTYPE_F32, SHAPE(2, 3)));
  Storage *file = checkpoint_encode(DICT({"weight", weight}, {"steps", I64(SHAPE(), 7)}));
  CHECK_OK(file);
  StateDict *state = checkpoint_decode(file->data, file->bytes);
  CHECK_NAMES(state, "weight, steps");
  CHECK_TENSOR_EXACT(ITEM(state, "weight"), weight);
  CHECK_TENSOR_EXACT(ITEM(state, "steps"), I64(SHAPE(), 7));
}
