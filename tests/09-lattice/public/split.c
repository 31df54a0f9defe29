/* Exercise "split": cutting time in two. */
#include "sources.h"

Test(split, drops_the_straddlers, .description = "Which windows have timesteps on both sides?") {
  SCOPE;
  Windows *windows = windows_slide(10, (WindowOptions){.length = 2, .horizon = 1, .stride = 1});
  Windows *before = NULL;
  Windows *after = NULL;
  CHECK_OK(windows_split(windows, 5, &before, &after));
  CHECK_WINDOWS(before, {0, 2, 2, 3}, {1, 3, 3, 4}, {2, 4, 4, 5});
  CHECK_WINDOWS(after, {5, 7, 7, 8}, {6, 8, 8, 9}, {7, 9, 9, 10});
}

Test(split, may_leave_a_part_empty, .description = "Is having no windows an error here?") {
  SCOPE;
  Windows *before = NULL;
  Windows *after = NULL;
  CHECK_OK(windows_split(windows_new(WINDOW_LIST({0, 2, 2, 3})), 3, &before, &after));
  CHECK_WINDOWS(before, {0, 2, 2, 3});
  CHECK_NO_WINDOWS(after);
}
