/* Scoring and training a classifier, before week 8 brings optimisers. It needs week 3. */
#pragma once

#include "forge/tensor.h"

/* The share of the rows of `logits` whose largest element is at the row's label. */
double share_correct(const Tensor *logits, const Tensor *labels);

/* One step of gradient descent. It also lets go of the gradient. */
void step_downhill(Tensor *parameter, double learning_rate);
