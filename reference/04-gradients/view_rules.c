/* Backward rules for the views. The contracts are in forge/gradients.h. */
#include "forge/gradients.h"

// @solution
/* A view's arguments. Each rule reads the members that its op has set. */
typedef struct {
  int axes[MAX_RANK];
  int64_t start;
  int64_t stop;
  int64_t step;
} ViewContext;

// @solution
static Tensor *record_view(const char *name, BackwardRule rule, Tensor *y, Tensor *x,
                           ViewContext context) {
  NodeSpec spec = {.name = name,
                   .rule = rule,
                   .inputs = &x,
                   .input_count = 1,
                   .context = &context,
                   .context_size = sizeof context};
  return autograd_record(y, spec);
}

// @solution
static Tensor *transpose_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const ViewContext *view = node->context;
  return view_transpose(grad, view->axes[0], view->axes[1]);
}

// @exercise
Tensor *tensor_transpose(Tensor *x, int first, int second) {
  ViewContext view = {.axes = {first, second}};
  return record_view("transpose", transpose_rule, view_transpose(x, first, second), x, view);
}

// @solution
static Tensor *permute_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const ViewContext *inverse = node->context;
  return view_permute(grad, inverse->axes);
}

// @exercise
Tensor *tensor_permute(Tensor *x, const int order[]) {
  Tensor *y = view_permute(x, order);
  if (y == NULL) {
    return NULL;
  }
  ViewContext inverse = {0};
  for (int i = 0; i < x->shape.rank; i++) {
    int axis = order[i] < 0 ? order[i] + x->shape.rank : order[i];
    inverse.axes[axis] = i;
  }
  return record_view("permute", permute_rule, y, x, inverse);
}

// @solution
static Tensor *slice_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const ViewContext *view = node->context;
  Tensor *result = tensor_zeros(node->inputs[0]->shape, grad->dtype);
  Tensor *kept = view_slice(result, view->axes[0], view->start, view->stop, view->step);
  return raw_copy_into(kept, grad) ? result : NULL;
}

// @exercise
Tensor *tensor_slice(Tensor *x, int axis, int64_t start, int64_t stop, int64_t step) {
  ViewContext view = {.axes = {axis}, .start = start, .stop = stop, .step = step};
  return record_view("slice", slice_rule, view_slice(x, axis, start, stop, step), x, view);
}

// @solution
static Tensor *select_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const ViewContext *view = node->context;
  Tensor *result = tensor_zeros(node->inputs[0]->shape, grad->dtype);
  return raw_copy_into(view_select(result, view->axes[0], view->start), grad) ? result : NULL;
}

// @exercise
Tensor *tensor_select(Tensor *x, int axis, int64_t index) {
  ViewContext view = {.axes = {axis}, .start = index};
  return record_view("select", select_rule, view_select(x, axis, index), x, view);
}

// @solution
static Tensor *flip_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  const ViewContext *view = node->context;
  return view_flip(grad, view->axes[0]);
}

// @exercise
Tensor *tensor_flip(Tensor *x, int axis) {
  return record_view("flip", flip_rule, view_flip(x, axis), x, (ViewContext){.axes = {axis}});
}

// @solution
static Tensor *reshape_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  return raw_reshape(grad, node->inputs[0]->shape);
}

// @exercise
Tensor *tensor_unsqueeze(Tensor *x, int axis) {
  return record_view("unsqueeze", reshape_rule, view_unsqueeze(x, axis), x, (ViewContext){0});
}

// @exercise
Tensor *tensor_reshape(Tensor *x, Shape shape) {
  return record_view("reshape", reshape_rule, raw_reshape(x, shape), x, (ViewContext){0});
}

// @solution
static Tensor *expand_rule(const Node *node, Tensor *grad, int input) {
  (void)input;
  return raw_unbroadcast(grad, node->inputs[0]->shape);
}

// @exercise
Tensor *tensor_expand(Tensor *x, Shape shape) {
  return record_view("expand", expand_rule, view_expand(x, shape), x, (ViewContext){0});
}
