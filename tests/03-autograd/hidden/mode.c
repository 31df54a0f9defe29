/* Exercise "mode": the corners. */
#include "check_tensor.h"
#include "forge/autograd.h"

/* A tensor that looks like the result of an op. */
static Tensor *make_interior(void) {
  Node *node = object_new(sizeof *node, NULL);
  *node = (Node){.object = node->object, .name = "op"};
  Tensor *tensor = trainable(F64(SHAPE(), 1));
  tensor->node = object_retain(node);
  return tensor;
}

Test(mode, reports_the_earlier_state,
     .description = "What does no_grad_begin return when recording is already off?") {
  SCOPE;
  bool outer = no_grad_begin();
  bool inner = no_grad_begin();
  no_grad_end(&inner);
  bool between = grad_is_enabled();
  no_grad_end(&outer);
  CHECK_TRUE(outer);
  CHECK_FALSE(inner);
  CHECK_FALSE(between);
  CHECK_TRUE(grad_is_enabled());
}

Test(mode, tells_leaves_from_results, .description = "What makes a tensor a leaf?") {
  SCOPE;
  Tensor *interior = make_interior();
  CHECK_FAILS(tensor_require_grad(interior), ERROR_VALUE);
  Tensor *detached = tensor_detach(interior);
  CHECK_OK(tensor_require_grad(detached));
  CHECK_NULL(detached->node);
  CHECK_OK(interior->node);
}

Test(mode, copes_with_null,
     .description = "Which functions can be handed NULL, or a tensor without a gradient?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 1));
  tensor_zero_grad(NULL);
  tensor_zero_grad(x);
  CHECK_TRUE(x->requires_grad);
  CHECK_SAME(tensor_require_grad(x), x);
  CHECK_PASSES_ERROR_ON(tensor_require_grad(NULL));
  CHECK_PASSES_ERROR_ON(tensor_detach(NULL));
}
