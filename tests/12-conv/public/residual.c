/* Tests of the residual block. */
#include "check_conv.h"
#include "expected.inc"
#include "forge/state_dict.h"

Test(residual, has_pytorchs_names, .description = "When is there a child called downsample?") {
  SCOPE;
  Random random = random_seeded(1);
  CHECK_NAMES(module_state_dict(residual_block_new(2, 2, 1, &random)), plain_names);
  CHECK_NAMES(module_state_dict(residual_block_new(1, 2, 2, &random)), shrinking_names);
}

Test(residual, adds_its_input_back,
     .description = "Does the last ReLU come before or after the sum?") {
  SCOPE;
  Random random = random_seeded(2);
  Module *block = residual_block_new(2, 2, 1, &random);
  adopt_parameters(block, &plain_state);
  Tensor *x = example_input(&plain_example, 0);
  CHECK_EXAMPLE(module_call(block, x), &plain_example, x);
}

Test(residual, shrinks_the_shortcut_too, .description = "Both sides of the sum need one shape.") {
  SCOPE;
  Random random = random_seeded(3);
  Module *block = residual_block_new(1, 2, 2, &random);
  adopt_parameters(block, &shrinking_state);
  Tensor *x = example_input(&shrinking_example, 0);
  CHECK_EXAMPLE(module_call(block, x), &shrinking_example, x);
}
