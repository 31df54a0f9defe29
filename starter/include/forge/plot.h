/* Line charts and scatter plots, as SVG files. Given.
 *
 *   Series loss = {.label = "loss", .y = losses, .count = steps};
 *   plot_chart("loss.svg", (Chart){.title = "Training", .series = &loss, .series_count = 1}); */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Series number i is drawn in svg_colour(i). Points that are not finite are left out. */
typedef struct {
  const char *label; /* for the legend, or NULL */
  const double *x;   /* NULL means 0, 1, 2, ... */
  const double *y;
  int64_t count;
  bool scatter; /* dots instead of a line */
} Series;

/* A grid of cells behind the series, each in a pale shade of svg_colour(its class). */
typedef struct {
  const int *classes; /* [rows, columns]; row 0 lies at y_min, and column 0 at x_min */
  int rows;
  int columns;
  double x_min, x_max, y_min, y_max;
} Backdrop;

typedef struct {
  const char *title; /* each of these three may be NULL */
  const char *x_label;
  const char *y_label;
  const Series *series;
  int series_count;
  const Backdrop *backdrop; /* or NULL */
} Chart;

/* The axes fit the data. Fails with ERROR_IO if the file cannot be written. */
bool plot_chart(const char *path, Chart chart);
