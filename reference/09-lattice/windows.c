/* Sliding windows, and splitting them in time. The contracts are in forge/windows.h. */
#include "forge/windows.h"

#include <inttypes.h>

// @solution
static void windows_destroy(void *object) {
  Windows *windows = object;
  free(windows->items);
}

// @solution
/* No windows yet, and room for `capacity` of them. */
static Windows *windows_reserve(int64_t capacity) {
  Windows *windows = object_new(sizeof *windows, windows_destroy);
  windows->items = checked_malloc(capacity, sizeof *windows->items);
  windows->count = 0;
  return windows;
}

// @exercise
Windows *windows_new(const Window items[], int64_t count) {
  if (count < 0) {
    error_set(ERROR_VALUE, "there cannot be %" PRId64 " windows", count);
    return NULL;
  }
  Windows *windows = windows_reserve(count);
  for (int64_t i = 0; i < count; i++) {
    Window window = items[i];
    if (window.x0 < 0 || window.x0 >= window.x1 || window.x1 > window.y0 || window.y0 > window.y1) {
      error_set(ERROR_VALUE, "window %" PRId64 " does not have 0 <= x0 < x1 <= y0 <= y1", i);
      return NULL;
    }
    windows->items[windows->count++] = window;
  }
  return windows;
}

// @exercise
Windows *windows_slide(int64_t steps, WindowOptions options) {
  int64_t length = options.length;
  int64_t horizon = options.horizon;
  /* Subtract to compare: length + horizon may overflow. */
  if (length < 1 || horizon < 0 || options.stride < 1 || length > steps ||
      horizon > steps - length) {
    error_set(ERROR_VALUE,
              "cannot slide windows of length %" PRId64 ", horizon %" PRId64 " and stride %" PRId64
              " over %" PRId64 " timesteps",
              length, horizon, options.stride, steps);
    return NULL;
  }
  int64_t count = (steps - length - horizon) / options.stride + 1;
  Windows *windows = windows_reserve(count);
  for (int64_t i = 0; i < count; i++) {
    int64_t start = i * options.stride;
    int64_t now = start + length;
    windows->items[windows->count++] = (Window){start, now, now, now + horizon};
  }
  return windows;
}

// @exercise
bool windows_split(const Windows *windows, int64_t at, Windows **before, Windows **after) {
  if (windows == NULL) {
    return false;
  }
  Windows *early = windows_reserve(windows->count);
  Windows *late = windows_reserve(windows->count);
  for (int64_t i = 0; i < windows->count; i++) {
    Window window = windows->items[i];
    if (window.y1 <= at) {
      early->items[early->count++] = window;
    } else if (window.x0 >= at) {
      late->items[late->count++] = window;
    }
  }
  *before = early;
  *after = late;
  return true;
}
