/* The heat equation, by finite differences. */
#include "heat.h"

#include <math.h>
#include <string.h>

#include "forge/alloc.h"

static const double SPREAD = 0.15, COOLING = 0.1, FLICKER = 0.5, FLAME_RADIANS_A_STEP = 0.4;

/* Around the plate, the temperature is 0. */
static double temperature(const float *plate, int side, int y, int x) {
  return y >= 0 && y < side && x >= 0 && x < side ? plate[y * side + x] : 0;
}

void heat_step(float *plate, int side, int64_t step, Random *random) {
  double angle = FLAME_RADIANS_A_STEP * (double)step;
  double flame_y = (side - 1) * (0.5 + 0.3 * sin(angle));
  double flame_x = (side - 1) * (0.5 + 0.3 * cos(angle));
  double power = 1 + FLICKER * random_normal(random);
  float *next = checked_malloc(side * side, sizeof *next);
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      double here = plate[y * side + x];
      double around = temperature(plate, side, y - 1, x) + temperature(plate, side, y + 1, x) +
                      temperature(plate, side, y, x - 1) + temperature(plate, side, y, x + 1);
      double squared_distance = (y - flame_y) * (y - flame_y) + (x - flame_x) * (x - flame_x);
      double flame = power / (1 + squared_distance * squared_distance);
      next[y * side + x] = (float)(here + SPREAD * (around - 4 * here) - COOLING * here + flame);
    }
  }
  memcpy(plate, next, side * side * sizeof *next);
  free(next);
}
