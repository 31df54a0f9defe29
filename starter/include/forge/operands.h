/* The checks that arithmetic starts with. Given.
 *
 * Both fail on NULL, leaving the pending error alone. */
#pragma once

#include "forge/tensor.h"

/* Fails with ERROR_TYPE, naming the dtype, unless `x` is of a float type. */
bool require_float(const Tensor *x);

/* Fails with ERROR_TYPE, naming both dtypes, unless `a` and `b` are of one float type. */
bool require_same_float(const Tensor *a, const Tensor *b);
