/* Draws the graph that autograd has recorded behind a tensor. */
#pragma once

#include "forge/autograd.h"

enum { DRAWING_MAX_TENSORS = 64 };

typedef struct {
  const Tensor *tensor;
  const char *name;
} LeafName;

/* Writes an SVG file with a box for each tensor, the root at the right. `names` ends with {0}.
 *
 * Fails with ERROR_VALUE if there are more than DRAWING_MAX_TENSORS tensors, or with ERROR_IO. */
bool draw_graph(const char *path, const Tensor *root, const LeafName names[]);
