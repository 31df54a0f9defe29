/* The five tensors of a call to tensor_batch_norm, for week 6.
 * Including this header brings in check_module.h too. */
#pragma once

#include "check_module.h"
#include "forge/batch_norm.h"

typedef struct {
  Tensor *x;
  Tensor *weight;
  Tensor *bias;
  Tensor *mean; /* the running ones */
  Tensor *var;
} BatchNormCall;

/* `x`, with weight 1, bias 0, mean 0 and variance 1 for each of its channels. */
BatchNormCall plain_call(Tensor *x);

/* The example's x, weight and bias, with these running statistics. All five are scattered. */
BatchNormCall example_call(const Example *example, const Fixture *mean, const Fixture *var);

Tensor *run_call(BatchNormCall call, bool training);
