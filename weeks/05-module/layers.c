/* Linear, ReLU and Flatten. The contracts are in forge/layers.h. */
#include <math.h>

#include "forge/layers.h"

Module *linear_new(int64_t in, int64_t out, bool has_bias, Random *random) {
  TODO();
}

Module *relu_new(void) {
  TODO();
}

Module *flatten_new(void) {
  TODO();
}
