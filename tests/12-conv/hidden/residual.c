/* More tests of the residual block. */
#include "check_conv.h"
#include "expected.inc"
#include "forge/modes.h"
#include "forge/sequential.h"
#include "forge/state_dict.h"

static Module *child(const Module *module, const char *name) {
  return ENTRY(module, name)->value;
}

/* Trains on the example's pictures, and then sees them again in eval mode. */
static void expect_block(Module *block, const Fixture *state, const Example *example,
                         const Fixture *eval_output) {
  adopt_parameters(block, state);
  Tensor *x = example_input(example, 0);
  CHECK_EXAMPLE(module_call(block, x), example, x, HELD(child(block, "conv1"), "weight"));
  CHECK_FIXTURE(module_call(module_eval(block), x), eval_output);
}

Test(residual, the_gradient_takes_both_paths,
     .description = "Is the shortcut x itself, and are both ReLUs in their places?") {
  SCOPE;
  Random random = random_seeded(31);
  Module *block = residual_block_new(3, 3, 1, &random);
  CHECK_NAMES(module_state_dict(block), plain_names);
  expect_block(block, &plain_state, &plain_example, &plain_eval_output);
}

Test(residual, more_channels_need_a_projection,
     .description = "There are two reasons for a downsample.") {
  SCOPE;
  Random random = random_seeded(32);
  Module *block = residual_block_new(2, 3, 1, &random);
  CHECK_NAMES(module_state_dict(block), widening_names);
  expect_block(block, &widening_state, &widening_example, &widening_eval_output);
}

Test(residual, a_stride_needs_a_projection,
     .description = "Which convolutions take the stride, and which have padding?") {
  SCOPE;
  Random random = random_seeded(33);
  Module *block = residual_block_new(2, 2, 3, &random);
  CHECK_NAMES(module_state_dict(block), shrinking_names);
  expect_block(block, &shrinking_state, &shrinking_example, &shrinking_eval_output);
}

Test(residual, children_are_made_in_order,
     .description = "C may evaluate a call's arguments in any order. Who draws first?") {
  SCOPE;
  Random random = random_seeded(34);
  Random twin = random;
  Module *block = residual_block_new(4, 1, 2, &random);
  CHECK_ENTRIES(block, "conv1, bn1, conv2, bn2, downsample");
  CHECK_STRING(block->type->name, "ResidualBlock");
  Module *downsample = child(block, "downsample");
  CHECK_STRING(downsample->type->name, "Sequential");
  CHECK_TENSOR(HELD(child(block, "conv1"), "weight"),
               tensor_uniform(SHAPE(1, 4, 3, 3), DTYPE_F32, -1.0 / 6, 1.0 / 6, &twin));
  CHECK_TENSOR(HELD(child(block, "conv2"), "weight"),
               tensor_uniform(SHAPE(1, 1, 3, 3), DTYPE_F32, -1.0 / 3, 1.0 / 3, &twin));
  CHECK_TENSOR(HELD(child(downsample, "0"), "weight"),
               tensor_uniform(SHAPE(1, 4, 1, 1), DTYPE_F32, -0.5, 0.5, &twin));
}

Test(residual, uses_the_children_that_it_has_now,
     .description = "Does forward look its children up, or remember them?") {
  SCOPE;
  Random random = random_seeded(35);
  Module *block = residual_block_new(1, 1, 2, &random);
  const char *const names[] = {"conv1", "bn1", "conv2", "bn2"};
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
    CHECK_OK(module_set_child(block, names[i], sequential_new(NULL, 0)));
  }
  CHECK_OK(module_remove(block, "downsample"));
  /* What is left is relu(relu(x) + x). */
  CHECK_VALUES(module_call(block, F32(SHAPE(1, 1, 1, 3), 2, -3, 5)), 4, 0, 10);
}

Test(residual, passes_failures_on,
     .description = "What happens to a NULL on its way through your code?") {
  SCOPE;
  Random random = random_seeded(36);
  CHECK_FAILS(residual_block_new(0, 1, 1, &random), ERROR_VALUE);
  CHECK_FAILS(residual_block_new(1, 0, 1, &random), ERROR_VALUE);
  CHECK_FAILS(residual_block_new(1, 1, 0, &random), ERROR_VALUE);
  Module *block = residual_block_new(1, 2, 1, &random);
  Tensor *x = make_range(DTYPE_F32, SHAPE(1, 1, 2, 2));
  CHECK_FAILS(module_call(block, make_range(DTYPE_F32, SHAPE(1, 3, 2, 2))), ERROR_VALUE,
              "[1, 3, 2, 2]");
  CHECK_SHAPE(module_call(block, x), SHAPE(1, 2, 2, 2));
  CHECK_OK(module_remove(block, "bn2"));
  CHECK_FAILS(module_call(block, x), ERROR_KEY, "bn2");
}
