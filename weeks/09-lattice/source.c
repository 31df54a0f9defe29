/* The source interface, and a source in memory. The contracts are in forge/source.h. */
#include "forge/source.h"

#include <inttypes.h>

Lattice *source_lattice(const Source *source) {
  TODO();
}

int64_t source_length(const Source *source) {
  TODO();
}

Tensor *source_read(Source *source, int64_t start, int64_t stop) {
  TODO();
}

Source *tensor_source_new(Lattice *lattice, Tensor *series) {
  TODO();
}
