/* Points on a spiral of three arms: a small problem that no straight line solves. */
#pragma once

#include "forge/tensor.h"

enum { SPIRAL_ARMS = 3, SPIRAL_ARM_POINTS = 100, SPIRAL_POINTS = SPIRAL_ARMS * SPIRAL_ARM_POINTS };

typedef struct {
  Tensor *points; /* f32 [SPIRAL_POINTS, 2], arm after arm */
  Tensor *labels; /* i64 [SPIRAL_POINTS] */
} Spiral;

Spiral make_spiral(Random *random);

/* An f32 [n, 2] grid of points that covers the spiral. */
Tensor *spiral_grid(void);

/* Draws the spiral over a classifier's decisions, given as its logits for spiral_grid(). */
void draw_spiral(const char *name, Spiral spiral, const Tensor *grid_logits);
