/* More tests of train, eval and casting. */
#include "forge/modes.h"
#include "check_module.h"
#include "forge/buffers.h"
#include "forge/sequential.h"

Test(modes, the_mode_reaches_every_depth,
     .description = "Children have children, and not every entry is a child.") {
  SCOPE;
  Module *deep = make_holder();
  Module *model = SEQUENTIAL(make_holder(), SEQUENTIAL(SEQUENTIAL(deep), deep));
  CHECK_OK(module_set_parameter(model, "w", make_scalar(1)));
  CHECK_OK(module_train(model, false));
  CHECK_FALSE(deep->training);
  CHECK_OK(module_train(model, true));
  CHECK_TRUE(deep->training);
}

Test(modes, the_mode_goes_down_only,
     .description = "A module may be in the right mode already while its children are not.") {
  SCOPE;
  Module *child = make_holder();
  Module *model = SEQUENTIAL(child);
  CHECK_OK(module_eval(child));
  CHECK_TRUE(model->training);
  CHECK_TRUE(grad_is_enabled());
  CHECK_OK(module_train(model, true));
  CHECK_TRUE(child->training);
  CHECK_PASSES_ERROR_ON(module_eval(NULL));
}

Test(modes, casts_gradients_in_place,
     .description = "The next backward adds to this gradient, so their dtypes must agree.") {
  SCOPE;
  Module *child = make_holder();
  Tensor *weight = F32(SHAPE(2), 1, 2);
  CHECK_OK(module_set_parameter(child, "w", weight));
  Tensor *grad = GRADIENT_OF(weight, F32(SHAPE(2), 3, 4), weight);
  CHECK_OK(module_to(SEQUENTIAL(SEQUENTIAL(child)), DTYPE_F64));
  CHECK_SAME(weight->grad, grad);
  CHECK_OK(tensor_backward(weight, F64(SHAPE(2), 1, 1)));
  CHECK_TENSOR(grad, F64(SHAPE(2), 4, 5));
}

Test(modes, casts_lists_and_unsaved_buffers,
     .description = "Persistence has to do with saving, not with casting.") {
  SCOPE;
  Module *module = make_holder();
  Tensor *items[] = {make_scalar(1), I64(SHAPE(), 2), make_scalar(3)};
  CHECK_OK(module_register_buffer_list(module, "h", items, 3, false));
  CHECK_OK(module_to(SEQUENTIAL(module), DTYPE_F64));
  CHECK_TENSOR(items[0], F64(SHAPE(), 1));
  CHECK_TENSOR(items[1], I64(SHAPE(), 2));
  CHECK_TENSOR(items[2], F64(SHAPE(), 3));
}

Test(modes, a_strided_tensor_leaves_its_storage,
     .description =
         "Do the old strides and offset fit the new storage? Who lets go of the old one?") {
  SCOPE;
  Module *module = make_holder();
  Tensor *weight = scattered(make_range(DTYPE_F64, SHAPE(2, 3)));
  Tensor *other = view_alias(weight);
  int64_t refs = other->storage->object.refs;
  CHECK_OK(module_set_parameter(module, "w", weight) &&
           module_set_parameter(module, "tied", weight));
  {
    SCOPE;
    CHECK_OK(module_to(module, DTYPE_F32));
  }
  CHECK_TENSOR(weight, make_range(DTYPE_F32, SHAPE(2, 3)));
  CHECK_SAME(HELD(module, "tied"), weight);
  CHECK_TENSOR(other, make_range(DTYPE_F64, SHAPE(2, 3)));
  CHECK_REFS(other->storage, refs - 1);
  CHECK_REFS(weight->storage, 1);
}

Test(modes, the_same_dtype_changes_nothing,
     .description = "Views of a tensor should go on seeing it when there is nothing to cast.") {
  SCOPE;
  Module *module = make_holder();
  Tensor *weight = F32(SHAPE(2), 1, 2);
  Tensor *view = view_alias(weight);
  CHECK_OK(module_set_parameter(module, "w", weight));
  CHECK_OK(module_to(module, DTYPE_F32));
  CHECK_VIEW_OF(view, weight);
  CHECK_FAILS(module_to(module, DTYPE_I64), ERROR_TYPE);
  CHECK_PASSES_ERROR_ON(module_to(NULL, DTYPE_F64));
  CHECK_DTYPE(weight, DTYPE_F32);
}
