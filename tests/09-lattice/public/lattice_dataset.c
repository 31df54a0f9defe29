/* Exercise "lattice_dataset": a sample for each window. */
#include "forge/lattice_dataset.h"

#include "sources.h"

/* Timestep t holds the one value 1000 t. */
static Source *one_station(int64_t length) {
  return &spy_source(lattice_new(NAMES("station"), SHAPE(1), NULL), length, 1)->source;
}

Test(lattice_dataset, gives_input_target_and_window,
     .description = "Which three tensors does a sample have?") {
  SCOPE;
  Source *source = one_station(9);
  Dataset *dataset =
      lattice_dataset_new(source, windows_new(WINDOW_LIST({0, 2, 2, 3}, {4, 6, 6, 7})));
  CHECK_INT(dataset_length(dataset), 2);
  CHECK_SAMPLE(dataset_item(dataset, 1),
               TENSORS({"x", F32(SHAPE(2, 1, 1), 4000, 5000)}, {"y", F32(SHAPE(1, 1, 1), 6000)},
                       {"window", I64(SHAPE(4), 4, 6, 6, 7)}));
  CHECK_SAME(lattice_dataset_lattice(dataset), source_lattice(source));
}

Test(lattice_dataset, leaves_out_an_empty_target,
     .description = "What does source_read say to an empty range?") {
  SCOPE;
  Dataset *dataset = lattice_dataset_new(one_station(9), windows_new(WINDOW_LIST({1, 2, 2, 2})));
  CHECK_SAMPLE(dataset_item(dataset, 0),
               TENSORS({"x", F32(SHAPE(1, 1, 1), 1000)}, {"window", I64(SHAPE(4), 1, 2, 2, 2)}));
}

Test(lattice_dataset, refuses_windows_past_the_end,
     .description = "Is it better to fail now, or in the middle of an epoch?") {
  SCOPE;
  Windows *windows = windows_slide(60, (WindowOptions){.length = 2, .horizon = 1, .stride = 1});
  CHECK_OK(lattice_dataset_new(one_station(60), windows));
  CHECK_FAILS(lattice_dataset_new(one_station(43), windows), ERROR_VALUE, "17", "43");
}

Test(lattice_dataset, fails_when_its_source_does,
     .description = "What is left to do once a read has failed?") {
  SCOPE;
  Source *source = one_station(9);
  Dataset *dataset = lattice_dataset_new(source, windows_new(WINDOW_LIST({0, 2, 2, 3})));
  CHECK_OK(dataset_item(dataset, 0));
  ((SpySource *)source)->failing = 1;
  CHECK_FAILS(dataset_item(dataset, 0), ERROR_IO, "unreadable");
}
