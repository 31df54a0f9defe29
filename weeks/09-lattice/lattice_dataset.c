/* One sample for each window of a source. The contracts are in forge/lattice_dataset.h. */
#include "forge/lattice_dataset.h"

#include <inttypes.h>
#include <string.h>

Dataset *lattice_dataset_new(Source *source, Windows *windows) {
  TODO();
}

Lattice *lattice_dataset_lattice(const Dataset *dataset) {
  TODO();
}
