/* Shapes and axes. Given.
 *
 * A Shape is a small value: assign it, pass it and return it like an int. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_RANK = 6 };

typedef struct {
  int rank;               /* the number of axes; 0 for a scalar */
  int64_t dims[MAX_RANK]; /* the size of each; entries from dims[rank] on mean nothing */
} Shape;

/* SHAPE(2, 3) has two rows and three columns. SHAPE() is a scalar's. */
#define SHAPE(...)                                                                                 \
  ((Shape){.rank = (int)(sizeof((int64_t[]){0, __VA_ARGS__}) / sizeof(int64_t)) - 1,               \
           .dims = {__VA_ARGS__}})

bool shape_equal(Shape a, Shape b);

typedef struct {
  char text[MAX_RANK * sizeof "-9223372036854775808, " + sizeof "[]"];
} ShapeText;

/* A shape as every error message writes it: "[2, 3]", or "[]" for a scalar. Use the text within
 * the same statement:
 *
 *   error_set(ERROR_VALUE, "expected a matrix, got %s", shape_text(shape).text); */
ShapeText shape_text(Shape shape);

/* What a reduction takes in place of an axis, to reduce along all of them. */
enum { ALL_AXES = INT_MIN };

/* Checks that *axis is one of `rank` axes. A negative axis counts from the end, and is replaced by
 * its positive twin: -1 becomes rank - 1.
 *
 * Fails with ERROR_INDEX unless -rank <= *axis < rank. */
bool axis_resolve(int *axis, int rank);
