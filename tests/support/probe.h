/* Tools for watching, and upsetting, the backward pass. They call week 3, so they are for week 3
 * and later. */
#pragma once

#include "forge/autograd.h"

enum { PROBE_MAX_INPUTS = 8 };

typedef enum {
  PROBE_PASSES_ON,   /* every input gets the output's gradient itself */
  PROBE_DOUBLES,     /* a bug: every input gets twice that */
  PROBE_GIVES_NAN,   /* a bug: the last element is NaN */
  PROBE_WRONG_SHAPE, /* returns shape [7, 1] */
  PROBE_WRONG_DTYPE, /* returns f32 */
  PROBE_FAILS,       /* with ERROR_KEY and the message "the probe failed" */
} ProbeBehaviour;

/* It must outlive the backward pass. Several nodes may share one. */
typedef struct {
  ProbeBehaviour behaviour;
  int calls[PROBE_MAX_INPUTS]; /* how often the rule ran, for each input */
  double last_grad;            /* the first element of the gradient that it last saw */
  Tensor *keepsake;            /* if set, each call leaves a reference to it in the current scope */
  int64_t most_keepsake_refs;  /* the highest reference count that a call found it with */
} Probe;

/* Records a node named "probe" whose value is that of inputs[0]. All inputs have one shape. */
Tensor *probe_many(Probe *probe, Tensor *const inputs[], int count);

/* The same with one input: the identity. */
Tensor *probe_one(Probe *probe, Tensor *x);

/* Calls the rule of the node of `output`. Fails the test if there is no such node. */
Tensor *run_rule(const Tensor *output, Tensor *grad, int input);

/* So many nodes that a pass which recurses, or takes quadratic time, cannot finish. */
enum { DEEP_GRAPH = 100000 };

/* tensor_backward(root, NULL) with 512 KB of stack, whatever the machine usually allows. */
bool backward_on_a_small_stack(Tensor *root);
