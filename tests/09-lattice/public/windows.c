/* Exercise "windows": listing windows, and sliding them along a series. */
#include "sources.h"

Test(windows, copies_a_list, .description = "Whose array does a Windows point to?") {
  SCOPE;
  Window items[] = {{4, 6, 6, 7}, {0, 1, 3, 5}};
  Windows *windows = windows_new(items, 2);
  items[0].x0 = 6;
  CHECK_WINDOWS(windows, {4, 6, 6, 7}, {0, 1, 3, 5});
  CHECK_FAILS(windows_new(items, 2), ERROR_VALUE);
}

Test(windows, slide_one_step_at_a_time,
     .description = "Where does a target start, and where may the last one end?") {
  SCOPE;
  CHECK_WINDOWS(windows_slide(7, (WindowOptions){.length = 3, .horizon = 2, .stride = 1}),
                {0, 3, 3, 5}, {1, 4, 4, 6}, {2, 5, 5, 7});
}

Test(windows, slide_by_a_stride, .description = "Which way does the count round?") {
  SCOPE;
  CHECK_WINDOWS(windows_slide(11, (WindowOptions){.length = 2, .horizon = 1, .stride = 3}),
                {0, 2, 2, 3}, {3, 5, 5, 6}, {6, 8, 8, 9});
}

Test(windows, must_fit_the_series, .description = "How many timesteps does one window need?") {
  SCOPE;
  WindowOptions options = {.length = 24, .horizon = 13, .stride = 1};
  CHECK_WINDOWS(windows_slide(37, options), {0, 24, 24, 37});
  CHECK_FAILS(windows_slide(36, options), ERROR_VALUE, "24", "13", "36");
}
