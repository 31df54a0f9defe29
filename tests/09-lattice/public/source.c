/* Exercise "source": the interface, and a source in memory. */
#include "sources.h"

static Lattice *two_stations(void) {
  return lattice_new(NAMES("station"), SHAPE(2), NULL);
}

Test(source, calls_the_functions_of_any_type,
     .description = "How do you get from a Source to its three functions?") {
  SCOPE;
  Lattice *lattice = two_stations();
  Source *source = &spy_source(lattice, 9, 1)->source;
  CHECK_SAME(source_lattice(source), lattice);
  CHECK_INT(source_length(source), 9);
  CHECK_TENSOR(source_read(source, 3, 5), F32(SHAPE(2, 2, 1), 3000, 3001, 4000, 4001));
}

Test(source, checks_the_range, .description = "Who checks the range: each type, or source_read?") {
  SCOPE;
  Source *source = &spy_source(two_stations(), 12, 1)->source;
  CHECK_OK(source_read(source, 0, 12));
  CHECK_FAILS(source_read(source, 7, 45), ERROR_INDEX, "7", "45", "12");
}

Test(source, checks_what_a_type_gives,
     .description = "Anyone can write a source. What if theirs has a bug?") {
  SCOPE;
  SpySource *spy = spy_source(two_stations(), 12, 1);
  spy->reply = make_range(DTYPE_F32, SHAPE(3, 2, 1));
  CHECK_TENSOR(source_read(&spy->source, 0, 3), spy->reply);
  CHECK_FAILS(source_read(&spy->source, 0, 4), ERROR_VALUE, "[3, 2, 1]");
}

Test(source, reads_views_of_a_tensor, .description = "Which view of week 1 keeps a range?") {
  SCOPE;
  Tensor *series = make_range(DTYPE_F32, SHAPE(5, 2, 1));
  Source *source = tensor_source_new(two_stations(), series);
  CHECK_INT(source_length(source), 5);
  Tensor *steps = source_read(source, 1, 3);
  CHECK_TENSOR(steps, F32(SHAPE(2, 2, 1), 2, 3, 4, 5));
  CHECK_VIEW_OF(steps, series);
  CHECK_FAILS(tensor_source_new(two_stations(), make_range(DTYPE_F32, SHAPE(5, 3, 1))), ERROR_VALUE,
              "[5, 3, 1]", "[2]");
}
