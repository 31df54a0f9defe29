/* Week 6, dropout.c: a layer that silences elements at random. Exercise "dropout". */
#pragma once

#include "forge/module.h"

/* A module of the type named "Dropout". It has no entries, and owns a generator that starts as
 * random_seeded(seed) and runs on from call to call.
 *
 * In training mode, a call draws random_uniform once for each element of x, in row-major order.
 * The element is multiplied by 0 if the draw is below `p`, and by 1 / (1 - p) if not. So is its
 * gradient. In eval mode, a call draws nothing and returns x itself.
 *
 * Fails with ERROR_VALUE unless 0 <= p <= 1; NaN is refused too.
 * Calling it in training mode fails with ERROR_TYPE, drawing nothing, if x is i64.
 *
 * PyTorch: nn.Dropout(p) */
Module *dropout_new(double p, uint64_t seed);
