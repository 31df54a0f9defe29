/* More tests of refusing a state that does not fit. */
#include <stdio.h>

#include "forge/buffers.h"
#include "forge/state_dict.h"
#include "networks.h"

/* Loads into a network the state of another, in which `key` has `value`. A load that fails
 * must leave the first weight as it was. */
static bool load_with(const char *key, Tensor *value) {
  Module *network = make_network(2, 3, 4, 1);
  Tensor *first = ITEM(module_parameters(network), "0.weight");
  Tensor *before = make_copy(first);
  StateDict *state = module_state_dict(make_network(2, 3, 4, 2));
  CHECK_OK(module_load_state_dict(make_network(2, 3, 4, 3), state));
  CHECK_OK(dict_set(state, key, value));
  bool loaded = module_load_state_dict(network, state);
  if (!loaded) {
    CHECK_TENSOR_EXACT(first, before);
  }
  return loaded;
}

Test(strict, lists_every_bad_key,
     .description =
         "Do you stop at the first, or run out of room? Keys are checked before shapes.") {
  SCOPE;
  enum { KEYS = 30 };
  Module *module = make_holder();
  CHECK_OK(module_set_parameter(module, "common", make_scalar(0)));
  StateDict *state = DICT({"common", F32(SHAPE(2), 1, 2)});
  char name[64];
  for (int i = 0; i < 2 * KEYS; i++) {
    snprintf(name, sizeof name, "a_name_that_takes_up_a_good_deal_of_room_%02d", i);
    CHECK_OK(i < KEYS ? module_set_parameter(module, name, make_scalar(0))
                      : dict_set(state, name, make_scalar(0)));
  }
  CHECK_FALSE(module_load_state_dict(module, state));
  CHECK_STRING(error_kind_name(error_kind()), "ERROR_KEY");
  for (int i = 0; i < 2 * KEYS; i++) {
    snprintf(name, sizeof name, "deal_of_room_%02d", i);
    CHECK_CONTAINS(error_message(), name);
  }
}

Test(strict, equal_sizes_are_not_equal_shapes,
     .description = "A transposed weight has the right number of elements.") {
  SCOPE;
  CHECK_FAILS(load_with("3.weight", make_range(DTYPE_F32, SHAPE(3, 4))), ERROR_VALUE, "3.weight",
              "[3, 4]", "[4, 3]");
}

Test(strict, does_not_broadcast,
     .description = "raw_copy_into accepts shapes that a load must not. Is anything copied before "
                    "the failure?") {
  SCOPE;
  CHECK_FAILS(load_with("3.bias", F32(SHAPE(1), 1)), ERROR_VALUE, "3.bias", "[1]", "[4]");
}

Test(strict, integers_and_floats_do_not_mix,
     .description = "Only float types convert to each other.") {
  SCOPE;
  CHECK_FAILS(load_with("1.num_batches_tracked", F64(SHAPE(), 1)), ERROR_TYPE,
              "1.num_batches_tracked", "f64", "i64");
  CHECK_FAILS(load_with("3.bias", make_range(DTYPE_I64, SHAPE(4))), ERROR_TYPE, "3.bias", "f32",
              "i64");
}

Test(strict, only_state_is_expected,
     .description = "A child, a list or a buffer that is not persistent has a name, but no key.") {
  SCOPE;
  CHECK_FAILS(load_with("2", make_scalar(1)), ERROR_KEY, "2");
  Module *module = make_holder();
  CHECK_OK(module_register_buffer(module, "scratch", make_scalar(0), false));
  CHECK_FAILS(module_load_state_dict(module, DICT({"scratch", make_scalar(1)})), ERROR_KEY,
              "scratch");
  CHECK_PASSES_ERROR_ON(module_load_state_dict(module, NULL));
  CHECK_PASSES_ERROR_ON(module_load_state_dict(NULL, dict_new()));
}
