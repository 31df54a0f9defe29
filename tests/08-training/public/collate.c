/* Exercise "collate": from samples to a batch. */
#include "samples.h"

Test(collate, stacks_each_name,
     .description = "Which op of week 2 joins tensors along a new axis?") {
  SCOPE;
  Sample *samples[] = {
      TENSORS({"x", F32(SHAPE(3), 1, 2, 3)}, {"label", I64(SHAPE(), 7)}),
      TENSORS({"x", scattered(F32(SHAPE(3), 4, 5, 6))}, {"label", I64(SHAPE(), 8)}),
  };
  CHECK_SAMPLE(collate(samples, 2),
               TENSORS({"x", F32(SHAPE(2, 3), 1, 2, 3, 4, 5, 6)}, {"label", I64(SHAPE(2), 7, 8)}));
}

Test(collate, refuses_a_ragged_batch, .description = "Does the message say which name is ragged?") {
  SCOPE;
  Sample *two = TENSORS({"words", I64(SHAPE(2), 1, 2)});
  Sample *one = TENSORS({"words", I64(SHAPE(1), 3)});
  CHECK_OK(collate((Sample *[]){two, two}, 2));
  CHECK_FAILS(collate((Sample *[]){two, one}, 2), ERROR_VALUE, "words", "[2]", "[1]");
}

Test(collate, refuses_a_missing_name,
     .description = "Which sample gives the names, and must the others have them?") {
  SCOPE;
  Sample *full = TENSORS({"x", F32(SHAPE(), 1)}, {"label", I64(SHAPE(), 0)});
  CHECK_OK(collate(&full, 1));
  CHECK_FAILS(collate((Sample *[]){full, TENSORS({"x", F32(SHAPE(), 2)})}, 2), ERROR_KEY, "label");
}
