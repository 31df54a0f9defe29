/* Exercise "broadcast": the shape that two shapes expand to. */
#include "check.h"
#include "forge/ops.h"

Test(broadcast, stretches_sizes_of_one, .description = "Can both shapes be stretched at once?") {
  SCOPE;
  Shape result = SHAPE();
  CHECK_OK(shape_broadcast(SHAPE(3, 1), SHAPE(1, 4), &result));
  CHECK_STRING(shape_text(result).text, "[3, 4]");
}

Test(broadcast, lines_shapes_up_at_the_end,
     .description = "Which axes meet when the ranks differ?") {
  SCOPE;
  Shape result = SHAPE();
  CHECK_OK(shape_broadcast(SHAPE(5, 2, 3), SHAPE(3), &result));
  CHECK_STRING(shape_text(result).text, "[5, 2, 3]");
  CHECK_OK(shape_broadcast(SHAPE(4, 1), SHAPE(2, 1, 3), &result));
  CHECK_STRING(shape_text(result).text, "[2, 4, 3]");
}

Test(broadcast, names_both_shapes,
     .description = "What does the reader of the message need to know?") {
  SCOPE;
  Shape result = SHAPE();
  CHECK_OK(shape_broadcast(SHAPE(2, 3), SHAPE(2, 3), &result));
  CHECK_FAILS(shape_broadcast(SHAPE(2, 3), SHAPE(2), &result), ERROR_VALUE, "[2, 3]", "[2]");
}
