/* Week 9, windows.c: which timesteps are a question, and which are its answer. */
#pragma once

#include <stdbool.h>

#include "forge/object.h"

/* The input is the timesteps [x0, x1), and the target is [y0, y1). */
typedef struct {
  int64_t x0;
  int64_t x1;
  int64_t y0;
  int64_t y1;
} Window;

/* Anyone may read the members, but they never change. */
typedef struct {
  Object object;
  Window *items; /* an array of its own */
  int64_t count;
} Windows;

/* ---- Exercise "windows" ---- */

/* A copy of any `count` windows, in any order. If `count` is 0, `items` may be NULL.
 *
 * Fails with ERROR_VALUE if `count` is negative, or unless 0 <= x0 < x1 <= y0 <= y1 in each. */
Windows *windows_new(const Window items[], int64_t count);

typedef struct {
  int64_t length;  /* L, the timesteps of input */
  int64_t horizon; /* H, the timesteps of target */
  int64_t stride;  /* S, from one window's start to the next */
} WindowOptions;

/* The windows (i, i + L, i + L, i + L + H) for i = 0, S, 2 S, ..., as long as they end within T
 * `steps`. There are floor((T - L - H) / S) + 1 of them.
 *
 * Fails with ERROR_VALUE if
 *   L < 1, H < 0 or S < 1
 *   L + H > T, also if that sum would overflow; the message has L, H and T */
Windows *windows_slide(int64_t steps, WindowOptions options);

/* ---- Exercise "split" ---- */

/* Cuts time in two, so that no timestep is in both parts. *before gets the windows with y1 <= at,
 * and *after those with x0 >= at. The others straddle the cut, and are dropped. Both results are
 * new, keep the order of `windows`, and may be empty. `at` may be any number.
 *
 * Fails, leaving both alone, only if `windows` is NULL. */
bool windows_split(const Windows *windows, int64_t at, Windows **before, Windows **after);
