/* Heat flowing through a square plate, as a made-up data set. */
#pragma once

#include "forge/random.h"

/* Moves the temperatures [side, side] on from timestep `step` to the next: heat spreads and leaks
 * away, while a flickering flame circles under the plate. */
void heat_step(float *plate, int side, int64_t step, Random *random);
