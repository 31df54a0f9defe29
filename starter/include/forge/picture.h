/* Writing pictures as PNG files. Given.
 *
 * Both functions fail with ERROR_VALUE if the picture would be empty or have a side longer than
 * PICTURE_MAX_SIDE, and with ERROR_IO if the file cannot be written. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PICTURE_MAX_SIDE = 8192 };

/* `rgb` is [height, width, 3]. */
bool picture_write(const char *path, const uint8_t *rgb, int width, int height);

typedef struct {
  const float *pixels; /* [count, height, width]; 0 is black, 1 is white, and others are clipped */
  int count;
  int height;
  int width;
  int columns; /* images in a row of the grid */
  int zoom;    /* each pixel becomes a square of this side */
} ImageGrid;

/* Lays grey images out in rows, with a thin frame around each. */
bool picture_write_grid(const char *path, ImageGrid grid);
