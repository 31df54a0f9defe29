/* The few pieces that every SVG drawing needs. Given. Write the shapes with fprintf. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Starts a drawing on a white page. Fails with ERROR_IO. */
FILE *svg_open(const char *path, int width, int height);

/* Ends the drawing and closes the file. Fails with ERROR_IO if any write to it has failed. */
bool svg_close(FILE *svg, const char *path);

/* Writes a line of text. `attributes`, such as "text-anchor='middle'", is markup; `text` is not,
 * and may hold anything. Bytes that XML cannot carry become U+FFFD. NULL text draws nothing. */
void svg_text(FILE *svg, double x, double y, const char *attributes, const char *text);

/* One of ten colours that are easy to tell apart, as "#rrggbb". They repeat after that. */
const char *svg_colour(int index);
