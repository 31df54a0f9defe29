/* The backward pass. The contract is in forge/autograd.h.
 *
 * Gradients gather in `pending_grad`, which retains them, and reach the leaves' `grad` only once
 * nothing can fail any more. */
#include "forge/autograd.h"

/* Borrows its tensors: the root keeps the whole graph alive. */
typedef struct {
  Tensor **items;
  size_t count;
  size_t capacity;
} TensorList;

static void list_append(TensorList *list, Tensor *tensor) {
  if (list->count == list->capacity) {
    list->capacity = 2 * list->capacity + 16;
    list->items = checked_realloc(list->items, list->capacity, sizeof *list->items);
  }
  list->items[list->count++] = tensor;
}

static int input_count(const Tensor *tensor) {
  return tensor->node == NULL ? 0 : tensor->node->input_count;
}

/* Sets the mark of each tensor that needs a gradient to the number of its uses below `root`. */
static void count_uses(Tensor *root) {
  TensorList found = {0};
  list_append(&found, root);
  for (size_t next = 0; next < found.count; next++) {
    const Tensor *user = found.items[next];
    for (int i = 0; i < input_count(user); i++) {
      Tensor *input = user->node->inputs[i];
      if (input->requires_grad && input->mark++ == 0) {
        list_append(&found, input);
      }
    }
  }
  free(found.items);
}

/* The tensors that need a gradient, each after all its users. Every mark ends at 0 again. */
static TensorList topological_order(Tensor *root) {
  count_uses(root);
  TensorList order = {0};
  list_append(&order, root);
  for (size_t next = 0; next < order.count; next++) {
    const Tensor *user = order.items[next];
    for (int i = 0; i < input_count(user); i++) {
      Tensor *input = user->node->inputs[i];
      if (input->requires_grad && --input->mark == 0) {
        list_append(&order, input);
      }
    }
  }
  return order;
}

static void set_pending(Tensor *tensor, Tensor *grad) {
  object_retain(grad);
  object_release(tensor->pending_grad);
  tensor->pending_grad = grad;
}

/* Never in place: what a rule returns may be shared, or have a stride of 0. */
static void add_pending(Tensor *tensor, Tensor *grad) {
  set_pending(tensor, tensor->pending_grad == NULL ? grad : raw_add(tensor->pending_grad, grad));
}

/* Checks that `grad` can be the gradient of `tensor`. `source` says where it came from. */
static bool require_gradient_of(const Tensor *tensor, const Tensor *grad, const char *source) {
  if (grad == NULL) {
    return false;
  }
  if (!shape_equal(grad->shape, tensor->shape)) {
    error_set(ERROR_VALUE, "the gradient from \"%s\" has shape %s instead of %s", source,
              shape_text(grad->shape).text, shape_text(tensor->shape).text);
    return false;
  }
  if (grad->dtype != tensor->dtype) {
    error_set(ERROR_TYPE, "the gradient from \"%s\" is %s instead of %s", source,
              dtype_name(grad->dtype), dtype_name(tensor->dtype));
    return false;
  }
  return true;
}

static bool seed_root(Tensor *root, const Tensor *upstream) {
  if (upstream == NULL && tensor_numel(root) != 1) {
    error_set(ERROR_VALUE, "a root of shape %s needs an upstream gradient",
              shape_text(root->shape).text);
    return false;
  }
  SCOPE;
  Tensor *seed = upstream == NULL ? tensor_full(root->shape, root->dtype, 1) : view_alias(upstream);
  if (!require_gradient_of(root, seed, "upstream")) {
    return false;
  }
  set_pending(root, seed);
  return true;
}

/* Hands the finished gradient of `output` on to the inputs of its node. */
static bool pass_to_inputs(Tensor *output) {
  SCOPE;
  const Node *node = output->node;
  for (int i = 0; i < node->input_count; i++) {
    Tensor *input = node->inputs[i];
    if (!input->requires_grad) {
      continue;
    }
    Tensor *grad = node->rule(node, output->pending_grad, i);
    if (!require_gradient_of(input, grad, node->name)) {
      return false;
    }
    add_pending(input, grad);
  }
  set_pending(output, NULL);
  return true;
}

static bool run_rules(const TensorList *order) {
  for (size_t i = 0; i < order->count; i++) {
    if (order->items[i]->node != NULL && !pass_to_inputs(order->items[i])) {
      return false;
    }
  }
  return true;
}

/* Whether a leaf could keep `grad` as it is, without a copy. */
static bool is_private(const Tensor *grad) {
  return grad->object.refs == 1 && grad->storage->object.refs == 1 && !grad->requires_grad &&
         tensor_is_contiguous(grad);
}

static void update_leaf(Tensor *leaf) {
  if (leaf->grad == NULL) {
    leaf->grad = object_retain(leaf->pending_grad);
  } else {
    raw_add_into(leaf->grad, leaf->pending_grad);
  }
}

/* By now only leaves have a pending gradient. One may be a view of another leaf's `grad`, so all
 * the copies are made before the first write. */
static void update_leaves(const TensorList *order) {
  for (size_t i = 0; i < order->count; i++) {
    Tensor *tensor = order->items[i];
    if (tensor->pending_grad != NULL && !is_private(tensor->pending_grad)) {
      SCOPE;
      set_pending(tensor, raw_clone(tensor->pending_grad));
    }
  }
  for (size_t i = 0; i < order->count; i++) {
    if (order->items[i]->pending_grad != NULL) {
      update_leaf(order->items[i]);
    }
  }
}

bool tensor_backward(Tensor *root, const Tensor *upstream) {
  if (root == NULL) {
    return false;
  }
  if (!root->requires_grad) {
    error_set(ERROR_VALUE, "the root does not require a gradient");
    return false;
  }
  if (!seed_root(root, upstream)) {
    return false;
  }
  TensorList order = topological_order(root);
  bool succeeded = run_rules(&order);
  if (succeeded) {
    update_leaves(&order);
  }
  for (size_t i = 0; i < order.count; i++) {
    set_pending(order.items[i], NULL);
  }
  free(order.items);
  return succeeded;
}
