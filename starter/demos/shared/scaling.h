/* Preparing a series with gaps for a network. It needs week 1. */
#pragma once

#include "forge/tensor.h"

/* `series` is f32 [steps, cells..., F] and `present` is i64 of that shape; both are contiguous. The
 * result is f32 [steps, cells..., 2 F]: F standardised values, then a weight for each.
 *
 * A feature's mean and spread come from its readings before timestep `training_steps` alone, so
 * neither the future nor the zeros that stand for absent readings affect them. An absent reading
 * gets weight 0, and the cell's last known value, or else the mean. The others get weight 1. */
Tensor *standardise_with_weights(const Tensor *series, const Tensor *present,
                                 int64_t training_steps);
