/* Recording the graph, and choosing not to. The contracts are in forge/autograd.h. */
#include <string.h>

#include "forge/autograd.h"
#include "forge/operands.h"

// @solution
static bool recording = true;

// @exercise
bool grad_is_enabled(void) {
  return recording;
}

// @exercise
bool no_grad_begin(void) {
  bool was_enabled = recording;
  recording = false;
  return was_enabled;
}

// @exercise
void no_grad_end(const bool *was_enabled) {
  recording = *was_enabled;
}

// @exercise
Tensor *tensor_require_grad(Tensor *leaf) {
  if (!require_float(leaf)) {
    return NULL;
  }
  if (leaf->node != NULL) {
    error_set(ERROR_VALUE, "expected a leaf, got the result of %s", leaf->node->name);
    return NULL;
  }
  leaf->requires_grad = true;
  return leaf;
}

// @exercise
Tensor *tensor_detach(const Tensor *x) {
  return view_alias(x);
}

// @exercise
void tensor_zero_grad(Tensor *tensor) {
  if (tensor != NULL) {
    object_release(tensor->grad);
    tensor->grad = NULL;
  }
}

// @solution
static void node_destroy(void *object) {
  Node *node = object;
  for (int i = 0; i < node->input_count; i++) {
    object_release(node->inputs[i]);
  }
  for (int i = 0; i < NODE_MAX_SAVED; i++) {
    object_release(node->saved[i]);
  }
  free(node->inputs);
  free(node->context);
}

// @solution
static Node *node_new(const NodeSpec *spec) {
  Node *node = object_new(sizeof *node, node_destroy);
  node->name = spec->name;
  node->rule = spec->rule;
  node->input_count = spec->input_count;
  node->inputs = checked_malloc(spec->input_count, sizeof *node->inputs);
  for (int i = 0; i < spec->input_count; i++) {
    node->inputs[i] = object_retain(spec->inputs[i]);
  }
  /* Retaining the output itself would close a cycle, and neither would ever be freed. */
  for (int i = 0; i < NODE_MAX_SAVED; i++) {
    node->saved[i] = object_retain(tensor_detach(spec->saved[i]));
  }
  node->context = NULL;
  if (spec->context_size > 0) {
    node->context = checked_malloc(spec->context_size, 1);
    memcpy(node->context, spec->context, spec->context_size);
  }
  return node;
}

// @solution
static bool any_input_requires_grad(const NodeSpec *spec) {
  for (int i = 0; i < spec->input_count; i++) {
    if (spec->inputs[i]->requires_grad) {
      return true;
    }
  }
  return false;
}

// @exercise
Tensor *autograd_record(Tensor *output, NodeSpec spec) {
  if (output != NULL && recording && dtype_is_float(output->dtype) &&
      any_input_requires_grad(&spec)) {
    output->node = object_retain(node_new(&spec));
    output->requires_grad = true;
  }
  return output;
}
