/* Dicts of tensors, and a dataset that can be watched. For week 8 and later.
 * Including this header brings in check_tensor.h too. */
#pragma once

#include "check_tensor.h"
#include "forge/dataset.h"

typedef struct {
  const char *name;
  Tensor *tensor;
} NamedTensor;

/* A new dict: TENSORS({"x", x}, {"y", y}). */
#define TENSORS(...) tensors_dict((NamedTensor[]){__VA_ARGS__, {0}})

/* The same names, in any order, and under each exactly the same dtype, shape and values. */
#define CHECK_SAMPLE(got, expected)                                                                \
  check_sample(CHECK_SITE(#got), (got), (expected), (Tolerance){0})
#define CHECK_SAMPLE_WITHIN(got, expected, relative, absolute)                                     \
  check_sample(CHECK_SITE(#got), (got), (expected), (Tolerance){(relative), (absolute)})

/* Item i has "id", the i64 scalar i, and "pair", the f32 values i and -i. It fails the test if it
 * is asked for an item that it does not have. */
typedef struct {
  Dataset dataset;
  int64_t length;
  int64_t reads;
  int64_t failing; /* this item fails with ERROR_IO and "unreadable"; -1 at first */
  int64_t ragged;  /* this item's "pair" has three values; -1 at first */
  Tensor *scratch; /* if set, each read leaves a reference to it in the current scope */
  Tensor *extra;   /* if set, each item also has it, as "extra" */
} SpyDataset;

SpyDataset *spy_dataset(int64_t length);

/* Fails unless each of `outcomes` counts is within five standard deviations of an equal share. */
#define CHECK_EVEN_COUNTS(counts, outcomes)                                                        \
  check_even_counts(CHECK_SITE(#counts), (counts), (outcomes))

/* Fails unless the array holds each of 0 to count - 1 once. */
#define CHECK_PERMUTATION(order, count) check_permutation(CHECK_SITE(#order), (order), (count))

/* 0, 1, 2, ..., in an array that lasts until the current scope ends. */
int64_t *counting_array(int64_t count);

/* The number of stretches in `order` whose numbers share a group. Element n of `groups`, an i64
 * tensor as long as `order`, is the group of number n. */
int64_t group_run_count(const int64_t order[], const Tensor *groups);

/* ---- What the macros call ---- */

Dict *tensors_dict(const NamedTensor items[]);
void check_sample(CheckSite site, const Dict *got, const Dict *expected, Tolerance tolerance);
void check_even_counts(CheckSite site, const int counts[], int outcomes);
void check_permutation(CheckSite site, const int64_t order[], int64_t count);
