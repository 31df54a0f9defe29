/* Modules in a row. The contracts are in forge/sequential.h. */
#include <inttypes.h>
#include <stdio.h>

#include "forge/sequential.h"

Module *sequential_new(Module *const layers[], int64_t count) {
  TODO();
}

bool sequential_append(Module *sequential, Module *layer) {
  TODO();
}

int64_t sequential_length(const Module *sequential) {
  TODO();
}

Module *sequential_at(const Module *sequential, int64_t index) {
  TODO();
}
