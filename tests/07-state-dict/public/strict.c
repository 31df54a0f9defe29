/* Tests of refusing a state that does not fit. */
#include "forge/buffers.h"
#include "forge/state_dict.h"
#include "networks.h"

static Module *with_weight(void) {
  Module *module = make_holder();
  CHECK_OK(module_set_parameter(module, "weight", F32(SHAPE(2), 1, 2)));
  return module;
}

Test(strict, names_a_missing_key,
     .description = "Which keys does the module have that the state lacks?") {
  SCOPE;
  Module *module = with_weight();
  CHECK_FAILS(module_load_state_dict(module, dict_new()), ERROR_KEY, "weight");
  CHECK_OK(module_load_state_dict(make_holder(), dict_new()));
}

Test(strict, names_an_unexpected_key,
     .description = "Which keys does the state have that the module lacks?") {
  SCOPE;
  Module *module = with_weight();
  StateDict *state = DICT({"weight", F32(SHAPE(2), 3, 4)}, {"gain", make_scalar(1)});
  CHECK_FAILS(module_load_state_dict(module, state), ERROR_KEY, "gain");
  CHECK_VALUES(HELD(module, "weight"), 1, 2);
  CHECK_OK(dict_remove(state, "gain") && module_load_state_dict(module, state));
}

Test(strict, names_both_shapes, .description = "The user needs the key, and what each side has.") {
  SCOPE;
  Module *module = with_weight();
  CHECK_FAILS(module_load_state_dict(module, DICT({"weight", F32(SHAPE(3), 3, 4, 5)})), ERROR_VALUE,
              "weight", "[2]", "[3]");
  CHECK_OK(module_load_state_dict(module, DICT({"weight", F32(SHAPE(2), 3, 4)})));
}
