/* Your own tests for week 12. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include <math.h>

#include "check_conv.h"

Test(my_conv, a_window_of_one_pixel_stops_everywhere) {
  CHECK_POSITIONS(SHAPE(1, 1, 2, 3), WINDOW(1, 1, 1, 0), "[1, 1, 2, 3]");
}
