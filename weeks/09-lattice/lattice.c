/* Named axes, a shape and a mask. The contracts are in forge/lattice.h. */
#include "forge/lattice.h"

#include <string.h>

Lattice *lattice_new(const char *const names[], Shape shape, const Tensor *mask) {
  TODO();
}

int lattice_axis(const Lattice *lattice, const char *name) {
  TODO();
}

int64_t lattice_cell_count(const Lattice *lattice) {
  TODO();
}

bool lattice_check_series(const Lattice *lattice, Shape shape) {
  TODO();
}
