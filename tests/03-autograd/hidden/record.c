/* Exercise "record": the corners. */
#include <string.h>

#include "check_tensor.h"
#include "probe.h"

Test(record, copies_any_number_of_inputs,
     .description = "Whose array of inputs does the node point to?") {
  SCOPE;
  Probe probe = {0};
  Tensor *constant = F64(SHAPE(), 1);
  Tensor *x = trainable(F64(SHAPE(), 2));
  {
    SCOPE;
    Tensor *inputs[] = {constant, constant, constant, constant, constant, x, x};
    Tensor *y = probe_many(&probe, inputs, 7);
    memset(inputs, 0, sizeof inputs);
    CHECK_OK(y && y->node);
    CHECK_SAME(y->node->inputs[4], constant);
    CHECK_SAME(y->node->inputs[6], x);
  }
  CHECK_REFS(constant, 1);
  CHECK_REFS(x, 1);
}

Test(record, saves_in_any_place,
     .description = "Does an empty place in `saved` end the list? Is each view released?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 1));
  Tensor *extra = scattered(I64(SHAPE(2), 4, 5));
  int64_t before = extra->storage->object.refs;
  {
    SCOPE;
    Tensor *y = F64(SHAPE(), 2);
    {
      SCOPE;
      CHECK_OK(autograd_record(
          y, (NodeSpec){
                 .name = "op", .inputs = &x, .input_count = 1, .saved = {NULL, x, NULL, extra}}));
    }
    CHECK_OK(y->node);
    CHECK_NULL(y->node->saved[2]);
    CHECK_REFS(y->node->saved[3], 1);
    CHECK_VALUES(y->node->saved[3], 4, 5);
    CHECK_FALSE(y->node->saved[1]->requires_grad);
  }
  CHECK_REFS(extra->storage, before);
}

Test(record, copies_a_large_context, .description = "How many bytes does the context have?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 1));
  char text[300] = {0};
  memset(text, 'a', sizeof text - 1);
  Tensor *y = autograd_record(F64(SHAPE(), 2), (NodeSpec){.name = "op",
                                                          .inputs = &x,
                                                          .input_count = 1,
                                                          .context = text,
                                                          .context_size = sizeof text});
  CHECK_OK(y && y->node);
  CHECK_STRING(y->node->context, text);
  NodeSpec one_byte = {
      .name = "op", .inputs = &x, .input_count = 1, .context = "b", .context_size = 1};
  y = autograd_record(F64(SHAPE(), 2), one_byte);
  CHECK_OK(y && y->node && y->node->context);
  CHECK_INT(*(const char *)y->node->context, 'b');
}

Test(record, skips_integer_outputs_and_failures,
     .description = "Can an index have a gradient? If the op failed, may an input be NULL?") {
  SCOPE;
  Tensor *x = trainable(F64(SHAPE(), 1));
  Tensor *index = I64(SHAPE(), 0);
  CHECK_SAME(autograd_record(index, (NodeSpec){.name = "op", .inputs = &x, .input_count = 1}),
             index);
  CHECK_NULL(index->node);
  CHECK_FALSE(index->requires_grad);
  Tensor *missing = NULL;
  CHECK_PASSES_ERROR_ON(
      autograd_record(NULL, (NodeSpec){.name = "op", .inputs = &missing, .input_count = 1}));
}
