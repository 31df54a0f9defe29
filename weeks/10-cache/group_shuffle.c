/* A shuffle that keeps groups together. The contract is in forge/sharded_source.h. */
#include "forge/sharded_source.h"

#include <inttypes.h>

bool shuffle_by_group(int64_t order[], int64_t count, Random *random, void *context) {
  TODO();
}
