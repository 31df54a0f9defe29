/* Exercise "mode": turning recording off, and marking leaves. */
#include "check_tensor.h"
#include "forge/autograd.h"

Test(mode, is_off_inside_no_grad,
     .description = "What is the state before the block, in it and after it?") {
  SCOPE;
  CHECK_TRUE(grad_is_enabled());
  {
    NO_GRAD;
    CHECK_FALSE(grad_is_enabled());
  }
  CHECK_TRUE(grad_is_enabled());
}

Test(mode, nests, .description = "When the inner block ends, should recording come back on?") {
  SCOPE;
  {
    NO_GRAD;
    {
      NO_GRAD;
      CHECK_FALSE(grad_is_enabled());
    }
    CHECK_FALSE(grad_is_enabled());
  }
  CHECK_TRUE(grad_is_enabled());
}

Test(mode, marks_float_leaves, .description = "Can a whole number have a gradient?") {
  SCOPE;
  Tensor *x = F32(SHAPE(2), 1, 2);
  CHECK_SAME(tensor_require_grad(x), x);
  CHECK_TRUE(x->requires_grad);
  CHECK_FAILS(tensor_require_grad(I64(SHAPE(2), 1, 2)), ERROR_TYPE);
}

Test(mode, detaches_as_a_view,
     .description = "Should detaching copy the elements, or change `x`?") {
  SCOPE;
  Tensor *x = trainable(scattered(F32(SHAPE(2), 1, 2)));
  Tensor *detached = tensor_detach(x);
  CHECK_VIEW_OF(detached, x);
  CHECK_VALUES(detached, 1, 2);
  CHECK_FALSE(detached->requires_grad);
  CHECK_TRUE(x->requires_grad);
}

Test(mode, lets_go_of_a_gradient,
     .description = "The tensor held a reference to its gradient. What becomes of it?") {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(1), 1));
  Tensor *grad = F32(SHAPE(1), 5);
  x->grad = object_retain(grad);
  tensor_zero_grad(x);
  CHECK_NULL(x->grad);
  CHECK_REFS(grad, 1);
}
