/* Tests of listing parameters and children. */
#include "check_module.h"
#include "expected.inc"

/* encoder.fc.weight, encoder.fc.bias, scale and head.weight, set in that order. */
static Module *nested_model(void) {
  Module *fc = make_holder();
  Module *encoder = make_holder();
  Module *head = make_holder();
  Module *model = make_holder();
  CHECK_OK(module_set_parameter(fc, "weight", make_scalar(1)) &&
           module_set_parameter(fc, "bias", make_scalar(2)));
  CHECK_OK(module_set_child(encoder, "fc", fc) && module_set_child(model, "encoder", encoder));
  CHECK_OK(module_set_parameter(model, "scale", make_scalar(3)));
  CHECK_OK(module_set_parameter(head, "weight", make_scalar(4)) &&
           module_set_child(model, "head", head));
  return model;
}

Test(walk, lists_every_entry, .description = "A child comes just before what it holds.") {
  SCOPE;
  Module *model = nested_model();
  Dict *walk = module_walk(model, "");
  CHECK_NAMES(walk,
              "scale, encoder, encoder.fc, encoder.fc.weight, encoder.fc.bias, head, head.weight");
  CHECK_SAME(ITEM(walk, "head"), ENTRY(model, "head"));
}

Test(walk, own_parameters_come_first,
     .description = "The order of setting counts only within one kind.") {
  SCOPE;
  Dict *parameters = module_parameters(nested_model());
  CHECK_NAMES(parameters, nested_names);
  CHECK_VALUES(ITEM(parameters, "encoder.fc.bias"), 2);
}

Test(walk, a_prefix_gets_a_dot, .description = "The prefix is passed without its dot.") {
  SCOPE;
  CHECK_NAMES(module_named_parameters(nested_model(), "net"), prefixed_names);
}

Test(walk, lists_a_shared_parameter_once,
     .description = "Two names can lead to one tensor. How would you notice?") {
  SCOPE;
  Module *model = make_holder();
  Tensor *tied = make_scalar(1);
  CHECK_OK(module_set_parameter(model, "in", tied) && module_set_parameter(model, "out", tied));
  CHECK_NAMES(module_parameters(model), "in");
}

Test(walk, children_go_one_level_down, .description = "Grandchildren are not children.") {
  SCOPE;
  CHECK_NAMES(module_children(nested_model()), "encoder, head");
}

Test(walk, zero_grad_drops_gradients, .description = "In Forge, a zeroed gradient is NULL.") {
  SCOPE;
  Module *model = nested_model();
  CHECK_OK(tensor_backward(HELD(model, "scale"), NULL));
  CHECK_OK(module_zero_grad(model));
  CHECK_NULL(HELD(model, "scale")->grad);
}
