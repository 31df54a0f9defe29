/* Sliding windows, and splitting them in time. The contracts are in forge/windows.h. */
#include "forge/windows.h"

#include <inttypes.h>

static void windows_destroy(void *object) {
  free(((Windows *)object)->items);
}

/* An empty list that can be appended to `room` times. */
static Windows *windows_with_room(int64_t room) {
  Windows *windows = object_new(sizeof *windows, windows_destroy);
  windows->items = checked_malloc((size_t)room, sizeof *windows->items);
  windows->count = 0;
  return windows;
}

static void append(Windows *windows, Window window) {
  windows->items[windows->count++] = window;
}

static bool is_in_order(Window window) {
  return 0 <= window.x0 && window.x0 < window.x1 && window.x1 <= window.y0 &&
         window.y0 <= window.y1;
}

static bool check_items(const Window items[], int64_t count) {
  if (count < 0) {
    error_set(ERROR_VALUE, "cannot have %" PRId64 " windows", count);
    return false;
  }
  for (int64_t i = 0; i < count; i++) {
    if (!is_in_order(items[i])) {
      error_set(ERROR_VALUE, "window %" PRId64 " does not have 0 <= x0 < x1 <= y0 <= y1", i);
      return false;
    }
  }
  return true;
}

Windows *windows_new(const Window items[], int64_t count) {
  if (!check_items(items, count)) {
    return NULL;
  }
  Windows *windows = windows_with_room(count);
  for (int64_t i = 0; i < count; i++) {
    append(windows, items[i]);
  }
  return windows;
}

static bool check_options(int64_t steps, WindowOptions options) {
  if (options.length < 1 || options.horizon < 0 || options.stride < 1) {
    error_set(ERROR_VALUE,
              "windows need length >= 1, horizon >= 0 and stride >= 1, "
              "got %" PRId64 ", %" PRId64 " and %" PRId64,
              options.length, options.horizon, options.stride);
    return false;
  }
  /* The sum could overflow. The difference cannot, once the length is known to fit. */
  if (options.length > steps || options.horizon > steps - options.length) {
    error_set(ERROR_VALUE,
              "length %" PRId64 " and horizon %" PRId64 " do not fit in %" PRId64 " timesteps",
              options.length, options.horizon, steps);
    return false;
  }
  return true;
}

Windows *windows_slide(int64_t steps, WindowOptions options) {
  if (!check_options(steps, options)) {
    return NULL;
  }
  int64_t count = (steps - options.length - options.horizon) / options.stride + 1;
  Windows *windows = windows_with_room(count);
  for (int64_t i = 0; i < count; i++) {
    int64_t x0 = i * options.stride;
    int64_t x1 = x0 + options.length;
    append(windows, (Window){.x0 = x0, .x1 = x1, .y0 = x1, .y1 = x1 + options.horizon});
  }
  return windows;
}

bool windows_split(const Windows *windows, int64_t at, Windows **before, Windows **after) {
  if (windows == NULL) {
    return false;
  }
  *before = windows_with_room(windows->count);
  *after = windows_with_room(windows->count);
  for (int64_t i = 0; i < windows->count; i++) {
    Window window = windows->items[i];
    if (window.y1 <= at) {
      append(*before, window);
    } else if (window.x0 >= at) {
      append(*after, window);
    }
  }
  return true;
}
