/* Inverted dropout. The contract is in forge/dropout.h. */
#include "forge/dropout.h"
#include "forge/operands.h"

Module *dropout_new(double p, uint64_t seed) {
  TODO();
}
