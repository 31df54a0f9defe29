/* Week 5, layers.c: the first three types of module. Exercise "layers".
 *
 * Their types are named "Linear", "ReLU" and "Flatten". Calling them is recorded, and takes input
 * with any strides. */
#pragma once

#include "forge/module.h"

/* x times the transpose of the weight, plus the bias: [..., in] gives [..., out], and [in] gives
 * [out]. The weight is transposed by a view, never by a copy.
 *
 * The parameters are "weight" [out, in] and then, if `has_bias`, "bias" [out]. Both are f32, and
 * are drawn in that order by tensor_uniform, between -1 / sqrt(in) and 1 / sqrt(in). Each call
 * looks them up anew, so they may be replaced, and the bias may be added or removed.
 *
 * A call takes `in`, `out` and the dtype from the weight that it finds. Whoever replaces a
 * parameter vouches that the weight has two axes, and that a bias is [out] and of the weight's
 * dtype, and that an entry named "bias" is a parameter. You need not check that, and no test tries
 * anything else.
 *
 * Fails with ERROR_VALUE if `in` or `out` is below 1, or as tensor_uniform does.
 *
 * Calling it fails with
 *   ERROR_VALUE  if x has no last axis of size `in`; the message has the shapes of x and the weight
 *   ERROR_TYPE   if x does not have the weight's dtype
 *   the error of module_parameter, if the weight is gone
 *
 * PyTorch: nn.Linear(in, out, bias=has_bias) */
Module *linear_new(int64_t in, int64_t out, bool has_bias, Random *random);

/* tensor_relu, as a module without entries.
 *
 * PyTorch: nn.ReLU() */
Module *relu_new(void);

/* Merges all axes but the first: [n, a, b, c] gives [n, a * b * c], also if n is 0. It has no
 * entries.
 *
 * Calling it fails with ERROR_VALUE if x has fewer than two axes; the message has the shape.
 *
 * PyTorch: nn.Flatten() */
Module *flatten_new(void);
