/* Tests of modules in a row. */
#include "forge/sequential.h"
#include "check_module.h"
#include "expected.inc"
#include "forge/layers.h"

Test(sequential, names_children_by_position, .description = "What is the first child called?") {
  SCOPE;
  Module *model = SEQUENTIAL(relu_new(), flatten_new());
  CHECK_OK(sequential_append(model, relu_new()));
  CHECK_ENTRIES(model, "0, 1, 2");
  CHECK_STRING(model->type->name, "Sequential");
  CHECK_INT(sequential_length(model), 3);
}

Test(sequential, indexes_from_both_ends, .description = "-1 is the last layer.") {
  SCOPE;
  Module *first = relu_new();
  Module *last = flatten_new();
  Module *model = SEQUENTIAL(first, last);
  CHECK_SAME(sequential_at(model, 0), first);
  CHECK_SAME(sequential_at(model, -1), last);
  CHECK_FAILS(sequential_at(model, 17), ERROR_INDEX, "17");
}

Test(sequential, without_layers_it_is_the_identity,
     .description = "What does a loop over no layers leave in x?") {
  SCOPE;
  Tensor *x = make_scalar(1);
  CHECK_SAME(module_call(sequential_new(NULL, 0), x), x);
}

Test(sequential, a_network_matches_pytorch,
     .description = "Each layer gets the output of the one before it.") {
  SCOPE;
  Random random = random_seeded(1);
  Module *model =
      SEQUENTIAL(linear_new(3, 4, true, &random), relu_new(), linear_new(4, 2, true, &random));
  Dict *leaves = module_parameters(model);
  CHECK_NAMES(leaves, network_names);
  adopt_example(leaves, &network_example);
  Tensor *x = example_input(&network_example, 0);
  CHECK_EXAMPLE(module_call(model, x), &network_example, x, ITEM(leaves, "0.weight"),
                ITEM(leaves, "0.bias"), ITEM(leaves, "2.weight"), ITEM(leaves, "2.bias"));
}
