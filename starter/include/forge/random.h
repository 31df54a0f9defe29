/* Seeded random numbers (SplitMix64). Given.
 *
 * A generator is a plain value with nothing to free, and there is no global one. The same seed
 * gives the same sequence on every machine. Not for secrets.
 *
 *   Random random = random_seeded(42);
 *   double noise = random_normal(&random); */
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

Random random_seeded(uint64_t seed);

/* 64 random bits. */
uint64_t random_bits(Random *random);

/* Uniform in [0, 1). */
double random_uniform(Random *random);

/* Normal, with mean 0 and standard deviation 1. */
double random_normal(Random *random);

/* One of 0, 1, ..., bound - 1, each as likely. `bound` must be positive. */
int64_t random_below(Random *random, int64_t bound);
