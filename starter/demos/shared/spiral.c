/* Making and drawing the spiral. */
#include "spiral.h"

#include <math.h>

#include "demo.h"
#include "forge/ops.h"
#include "forge/plot.h"

enum { GRID_SIDE = 100, GRID_POINTS = GRID_SIDE * GRID_SIDE };
static const double GRID_REACH = 1.1, TWIST = 5, NOISE = 0.2;

Spiral make_spiral(Random *random) {
  Spiral spiral = {.points = must(tensor_empty(SHAPE(SPIRAL_POINTS, 2), DTYPE_F32)),
                   .labels = must(tensor_empty(SHAPE(SPIRAL_POINTS), DTYPE_I64))};
  float(*points)[2] = tensor_data(spiral.points);
  int64_t *labels = tensor_data(spiral.labels);
  for (int i = 0; i < SPIRAL_POINTS; i++) {
    int arm = i / SPIRAL_ARM_POINTS;
    double radius = 0.05 + 0.95 * (i % SPIRAL_ARM_POINTS) / SPIRAL_ARM_POINTS;
    double angle = 2 * M_PI * arm / SPIRAL_ARMS + TWIST * radius + NOISE * random_normal(random);
    points[i][0] = (float)(radius * cos(angle));
    points[i][1] = (float)(radius * sin(angle));
    labels[i] = arm;
  }
  return spiral;
}

static float cell_centre(int cell) {
  return (float)(GRID_REACH * ((2.0 * cell + 1) / GRID_SIDE - 1));
}

Tensor *spiral_grid(void) {
  Tensor *grid = must(tensor_empty(SHAPE(GRID_POINTS, 2), DTYPE_F32));
  float(*points)[2] = tensor_data(grid);
  for (int i = 0; i < GRID_POINTS; i++) {
    points[i][0] = cell_centre(i % GRID_SIDE);
    points[i][1] = cell_centre(i / GRID_SIDE);
  }
  return grid;
}

void draw_spiral(const char *name, Spiral spiral, const Tensor *grid_logits) {
  SCOPE;
  const int64_t *decisions = tensor_data(must(raw_argmax(grid_logits, 1, false)));
  int classes[GRID_POINTS];
  for (int i = 0; i < GRID_POINTS; i++) {
    classes[i] = (int)decisions[i];
  }
  Backdrop backdrop = {.classes = classes,
                       .rows = GRID_SIDE,
                       .columns = GRID_SIDE,
                       .x_min = -GRID_REACH,
                       .x_max = GRID_REACH,
                       .y_min = -GRID_REACH,
                       .y_max = GRID_REACH};
  const Tensor *coordinates = must(raw_cast(view_transpose(spiral.points, 0, 1), DTYPE_F64));
  const double(*by_arm)[SPIRAL_ARMS][SPIRAL_ARM_POINTS] = tensor_data(coordinates);
  Series arms[SPIRAL_ARMS];
  for (int arm = 0; arm < SPIRAL_ARMS; arm++) {
    arms[arm] = (Series){
        .x = by_arm[0][arm], .y = by_arm[1][arm], .count = SPIRAL_ARM_POINTS, .scatter = true};
  }
  Chart chart = {.title = "Three arms, and the class that the network gives each place",
                 .series = arms,
                 .series_count = SPIRAL_ARMS,
                 .backdrop = &backdrop};
  must_succeed(plot_chart(announce_picture(name), chart));
}
