/* More tests of loading a state that fits. */
#include "forge/buffers.h"
#include "forge/state_dict.h"
#include "networks.h"

Test(load, goes_by_name_and_converts_floats,
     .description = "A file lists its tensors in any order, and in its own float type.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_set_parameter(module, "a", F32(SHAPE(), 0)) &&
           module_register_buffer(module, "b", F64(SHAPE(), 0), true));
  CHECK_OK(
      module_load_state_dict(module, DICT({"b", F32(SHAPE(), 2.5)}, {"a", F64(SHAPE(), 1.5)})));
  CHECK_TENSOR(HELD(module, "a"), F32(SHAPE(), 1.5));
  CHECK_TENSOR(HELD(module, "b"), F64(SHAPE(), 2.5));
}

Test(load, keeps_the_storage_and_the_gradient,
     .description = "Only the values change. Both sides may have any strides.") {
  SCOPE;
  Module *module = make_holder();
  Tensor *weight = scattered(make_filled(DTYPE_F32, SHAPE(2, 3), 7));
  Tensor *view = view_alias(weight);
  CHECK_OK(module_set_parameter(module, "w", weight));
  Tensor *grad = GRADIENT_OF(weight, make_copy(weight), weight);
  Tensor *value = view_flip(make_range(DTYPE_F32, SHAPE(2, 3)), 1);
  {
    SCOPE;
    CHECK_OK(module_load_state_dict(module, DICT({"w", value})));
  }
  CHECK_VALUES(view, 2, 1, 0, 5, 4, 3);
  CHECK_VIEW_OF(view, weight);
  CHECK_SAME(weight->grad, grad);
  CHECK_TRUE(weight->requires_grad);
  CHECK_REFS(value, 1);
}

Test(load, a_tie_takes_its_last_name,
     .description = "Whose order decides: that of the module, or that of the state?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *tied = make_scalar(0);
  CHECK_OK(module_set_parameter(module, "first", tied) &&
           module_set_parameter(module, "last", tied));
  CHECK_OK(
      module_load_state_dict(module, DICT({"last", make_scalar(2)}, {"first", make_scalar(1)})));
  CHECK_SAME(HELD(module, "first"), HELD(module, "last"));
  CHECK_VALUES(tied, 2);
}

Test(load, loads_lists_and_skips_unsaved_buffers,
     .description = "What is not saved is not missed.") {
  SCOPE;
  Module *module = make_holder();
  CHECK_OK(module_register_buffer_list(module, "h", (Tensor *[]){make_scalar(0)}, 1, true));
  CHECK_OK(module_register_buffer(module, "scratch", make_scalar(5), false));
  CHECK_OK(module_load_state_dict(module, DICT({"_h_0", make_scalar(1)})));
  CHECK_VALUES(HELD(module, "_h_0"), 1);
  CHECK_VALUES(HELD(module, "scratch"), 5);
}
