/* Checking and timing whichever kernel serves raw_matmul. It needs week 2. */
#pragma once

#include "forge/tensor.h"

/* An f32 [rows, columns], uniform in [-1, 1), stored by columns if `transposed`. */
Tensor *random_matrix(int64_t rows, int64_t columns, bool transposed, uint64_t seed);

/* Whether `out` is `a` times `b`, up to the rounding of float sums. Those two are random
 * matrices. */
bool is_product(const Tensor *out, const Tensor *a, const Tensor *b);

/* The rate of raw_matmul(a, b) in GFLOP/s, counting a multiplication and an addition as two. It is
 * the best of as many calls as fit into `seconds`, and at least one. The first and the last product
 * are checked; if one is wrong, this sets an error and returns NAN. */
double matmul_rate(const Tensor *a, const Tensor *b, double seconds);
