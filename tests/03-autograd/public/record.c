/* Exercise "record": making nodes. */
#include "check_tensor.h"
#include "forge/autograd.h"

static Tensor *pass_on(const Node *node, Tensor *grad, int input) {
  (void)node;
  (void)input;
  return grad;
}

static NodeSpec spec_for(Tensor *const inputs[], int count) {
  return (NodeSpec){.name = "test", .rule = pass_on, .inputs = inputs, .input_count = count};
}

Test(record, attaches_a_node,
     .description = "Does the node hold all that the spec says, and the output the node?") {
  SCOPE;
  Tensor *inputs[] = {F32(SHAPE(), 1), trainable(F32(SHAPE(), 2))};
  Tensor *y = F32(SHAPE(), 3);
  CHECK_SAME(autograd_record(y, spec_for(inputs, 2)), y);
  CHECK_TRUE(y->requires_grad);
  CHECK_OK(y->node);
  CHECK_STRING(y->node->name, "test");
  CHECK_TRUE(y->node->rule == pass_on);
  CHECK_INT(y->node->input_count, 2);
  CHECK_SAME(y->node->inputs[0], inputs[0]);
  CHECK_SAME(y->node->inputs[1], inputs[1]);
  CHECK_NULL(y->node->saved[0]);
  CHECK_NULL(y->node->context);
}

Test(record, records_only_when_needed, .description = "Which three conditions must all hold?") {
  SCOPE;
  Tensor *constant = F32(SHAPE(), 1);
  Tensor *variable = trainable(F32(SHAPE(), 2));
  Tensor *y = F32(SHAPE(), 3);
  CHECK_SAME(autograd_record(y, spec_for(&constant, 1)), y);
  NO_GRAD;
  CHECK_SAME(autograd_record(y, spec_for(&variable, 1)), y);
  CHECK_NULL(y->node);
  CHECK_FALSE(y->requires_grad);
  CHECK_PASSES_ERROR_ON(autograd_record(NULL, spec_for(&variable, 1)));
}

Test(record, keeps_its_inputs_alive,
     .description = "Who retains the node, and whom does the node retain and release?") {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(), 1));
  {
    SCOPE;
    Tensor *y = F32(SHAPE(), 2);
    {
      SCOPE;
      CHECK_OK(autograd_record(y, spec_for(&x, 1)));
    }
    CHECK_REFS(x, 2);
    CHECK_REFS(y->node, 1);
  }
  CHECK_REFS(x, 1);
}

Test(record, saves_its_output_without_a_cycle,
     .description = "The output owns the node. What if the node owned the output?") {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(2), 1, 2));
  Tensor *y = F32(SHAPE(2), 3, 4);
  NodeSpec spec = spec_for(&x, 1);
  spec.saved[0] = y;
  {
    SCOPE;
    CHECK_OK(autograd_record(y, spec));
  }
  CHECK_OK(y->node);
  CHECK_VIEW_OF(y->node->saved[0], y);
  CHECK_NULL(y->node->saved[0]->node);
  CHECK_REFS(y, 1);
}

Test(record, copies_the_context,
     .description = "Will the caller's variable still be there when backward runs?") {
  SCOPE;
  Tensor *x = trainable(F32(SHAPE(), 1));
  Tensor *y = F32(SHAPE(), 2);
  int axis = 3;
  NodeSpec spec = spec_for(&x, 1);
  spec.context = &axis;
  spec.context_size = sizeof axis;
  CHECK_OK(autograd_record(y, spec));
  axis = -1;
  CHECK_OK(y->node && y->node->context);
  CHECK_INT(*(const int *)y->node->context, 3);
}
