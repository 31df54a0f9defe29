/* Models and state dicts for the tests of week 7. They are built with weeks 5 and 6.
 * Including this header brings in check_module.h too. */
#pragma once

#include "check_module.h"

/* Sequential(Linear(in, width), BatchNorm1d(width), ReLU(), Linear(width, out)), in eval mode. */
Module *make_network(int64_t in, int64_t width, int64_t out, uint64_t seed);

/* A dict of the pairs: DICT({"weight", weight}, {"bias", bias}). */
#define DICT(...) make_dict((const NamedObject[]){__VA_ARGS__, {0}})

typedef struct {
  const char *name;
  void *value;
} NamedObject;

Dict *make_dict(const NamedObject pairs[]);
