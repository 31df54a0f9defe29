/* Sliding windows, and splitting them in time. The contracts are in forge/windows.h. */
#include "forge/windows.h"

#include <inttypes.h>

Windows *windows_new(const Window items[], int64_t count) {
  TODO();
}

Windows *windows_slide(int64_t steps, WindowOptions options) {
  TODO();
}

bool windows_split(const Windows *windows, int64_t at, Windows **before, Windows **after) {
  TODO();
}
