/* The backward pass. The contract is in forge/autograd.h. */
#include "forge/autograd.h"

// @solution
/* Borrows its tensors: the root keeps them all alive. */
typedef struct {
  Tensor **items;
  size_t count;
  size_t capacity;
} TensorArray;

// @solution
static void push(TensorArray *array, Tensor *tensor) {
  if (array->count == array->capacity) {
    array->capacity = array->capacity == 0 ? 32 : 2 * array->capacity;
    array->items = checked_realloc(array->items, array->capacity, sizeof *array->items);
  }
  array->items[array->count++] = tensor;
}

// @solution
/* Goes out from the root, adding `change` to an input's mark at each use of it. An input joins the
 * list, and has its own inputs visited, when its mark becomes `ready`. */
static TensorArray walk(Tensor *root, int change, int64_t ready) {
  TensorArray list = {0};
  push(&list, root);
  for (size_t next = 0; next < list.count; next++) {
    const Node *node = list.items[next]->node;
    for (int i = 0; node != NULL && i < node->input_count; i++) {
      Tensor *input = node->inputs[i];
      if (input->requires_grad) {
        input->mark += change;
        if (input->mark == ready) {
          push(&list, input);
        }
      }
    }
  }
  return list;
}

// @solution
/* Lists each tensor after all that use it (Kahn's algorithm). The first walk counts the uses. The
 * second counts them down again, which also leaves every mark at 0. */
static TensorArray topological_order(Tensor *root) {
  free(walk(root, +1, 1).items);
  return walk(root, -1, 0);
}

// @solution
/* Whether `grad`, which came from `origin`, can be the gradient of `tensor`. */
static bool fits(const Tensor *grad, const Tensor *tensor, const char *origin) {
  if (!shape_equal(grad->shape, tensor->shape)) {
    error_set(ERROR_VALUE, "the gradient from %s has shape %s, expected %s", origin,
              shape_text(grad->shape).text, shape_text(tensor->shape).text);
    return false;
  }
  if (grad->dtype != tensor->dtype) {
    error_set(ERROR_TYPE, "the gradient from %s is %s, expected %s", origin,
              dtype_name(grad->dtype), dtype_name(tensor->dtype));
    return false;
  }
  return true;
}

// @solution
static void set_pending(Tensor *tensor, Tensor *grad) {
  object_retain(grad);
  object_release(tensor->pending_grad);
  tensor->pending_grad = grad;
}

// @solution
/* Passes the gradient of a node's output on to its inputs. */
static bool run_node(Tensor *output) {
  SCOPE;
  const Node *node = output->node;
  for (int i = 0; i < node->input_count; i++) {
    Tensor *input = node->inputs[i];
    if (!input->requires_grad) {
      continue;
    }
    Tensor *grad = node->rule(node, output->pending_grad, i);
    if (grad == NULL || !fits(grad, input, node->name)) {
      return false;
    }
    /* Not in place: a pending gradient may share its storage with another. */
    set_pending(input, input->pending_grad == NULL ? grad : raw_add(input->pending_grad, grad));
  }
  set_pending(output, NULL);
  return true;
}

// @solution
static void accumulate(Tensor *leaf) {
  SCOPE;
  Tensor *grad = leaf->pending_grad;
  if (leaf->grad != NULL) {
    raw_add_into(leaf->grad, grad);
    return;
  }
  /* A gradient that nobody else can see needs no copy. */
  bool is_private = grad->object.refs == 1 && grad->storage->object.refs == 1;
  leaf->grad = object_retain(is_private ? raw_contiguous(grad) : raw_clone(grad));
}

// @solution
/* Gives the root its own gradient. */
static bool seed(Tensor *root, const Tensor *upstream) {
  if (!root->requires_grad) {
    error_set(ERROR_VALUE, "backward needs a tensor that requires a gradient");
    return false;
  }
  if (upstream == NULL && tensor_numel(root) != 1) {
    error_set(ERROR_VALUE, "backward from shape %s needs an upstream gradient",
              shape_text(root->shape).text);
    return false;
  }
  if (upstream != NULL && !fits(upstream, root, "upstream")) {
    return false;
  }
  SCOPE;
  /* A copy, because `upstream` could be a leaf's gradient, which is about to change. */
  set_pending(root,
              upstream == NULL ? tensor_full(root->shape, root->dtype, 1) : raw_clone(upstream));
  return true;
}

// @exercise
bool tensor_backward(Tensor *root, const Tensor *upstream) {
  if (root == NULL || !seed(root, upstream)) {
    return false;
  }
  TensorArray order = topological_order(root);
  bool ok = true;
  for (size_t i = 0; ok && i < order.count; i++) {
    ok = order.items[i]->node == NULL || run_node(order.items[i]);
  }
  /* Leaves change only now, when nothing can fail any more. */
  for (size_t i = 0; i < order.count; i++) {
    if (ok && order.items[i]->node == NULL) {
      accumulate(order.items[i]);
    }
    set_pending(order.items[i], NULL);
  }
  free(order.items);
  return ok;
}
