/* Models and state dicts for tests. */
#include "networks.h"

#include "forge/batch_norm.h"
#include "forge/layers.h"
#include "forge/modes.h"
#include "forge/sequential.h"

Module *make_network(int64_t in, int64_t width, int64_t out, uint64_t seed) {
  Random random = random_seeded(seed);
  Module *first = linear_new(in, width, true, &random);
  Module *last = linear_new(width, out, true, &random);
  return module_eval(SEQUENTIAL(first, batch_norm_new(width), relu_new(), last));
}

Dict *make_dict(const NamedObject pairs[]) {
  Dict *dict = dict_new();
  for (const NamedObject *pair = pairs; pair->name != NULL; pair++) {
    CHECK_OK(dict_set(dict, pair->name, pair->value));
  }
  return dict;
}
