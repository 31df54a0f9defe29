/* Optional: the innermost loop of the matrix product, once for each instruction set. Code for one
 * kind of CPU belongs here, where coverage leaves it out. The contract is in forge/fast_matmul.h. */
#include "forge/fast_matmul.h"
#include "forge/parallel.h"
#include "forge/vectors.h"

VectorTile vector_tile_best(void) {
  TODO();
}
