/* Week 8, clip.c: keeping one bad batch from throwing the model far off. Exercise "clip". */
#pragma once

#include "forge/dict.h"
#include "forge/tensor.h"

#define CLIP_EPSILON 1e-6

/* Takes the gradients of all `parameters`, a dict of tensors, as one long vector, and returns its
 * Euclidean norm. If max_norm / (norm + CLIP_EPSILON) is below 1, every gradient is then multiplied
 * by that factor, in place.
 *
 * Gradients may have any strides and either float type; the squares are added up in double. A
 * parameter without a gradient is skipped, and the norm of no gradients is 0. The caller vouches
 * that the parameters are distinct, as those of module_parameters are, and that every element of
 * every gradient has its own address, so none repeats by a stride of 0. You need not check that.
 *
 * Fails, returning -1 and changing nothing, with ERROR_VALUE if
 *   `max_norm` is negative or NaN
 *   the norm is infinite or NaN
 *
 * PyTorch: nn.utils.clip_grad_norm_(parameters, max_norm, error_if_nonfinite=True) */
double clip_grad_norm(const Dict *parameters, double max_norm);
