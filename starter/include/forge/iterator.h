/* Walks tensors of one shape side by side, whatever their strides. Given.
 *
 * Elements come in row-major order, a run at a time. A run is a stretch of evenly spaced elements;
 * it is as long as the strides allow, so contiguous tensors make a single run.
 *
 *   Iterator it = ITERATOR(prices, amounts);
 *   while (iterator_next(&it)) {
 *     for (int64_t i = 0; i < it.length; i++) {
 *       bill += run_get(it.runs[0], i) * run_get(it.runs[1], i);
 *     }
 *   }
 *
 * An iterator borrows its tensors and has nothing to free. An empty tensor has no runs. */
#pragma once

#include "forge/tensor.h"

enum { ITERATOR_MAX_TENSORS = 4 };

typedef struct {
  void *data;   /* the run's first element */
  int64_t step; /* the distance to the next, in elements; it may be 0 or negative */
  DType dtype;
} Run;

typedef struct {
  int64_t length;                 /* the number of elements in the current run */
  Run runs[ITERATOR_MAX_TENSORS]; /* the current run of each tensor, in the order given */

  /* The rest is private. */
  int count;
  bool started;
  int64_t runs_left;
  Shape outer;
  int64_t index[MAX_RANK];
  int64_t byte_strides[MAX_RANK][ITERATOR_MAX_TENSORS];
} Iterator;

/* An iterator that stands before the first run of one to four tensors. Their dtypes may differ.
 * Aborts if one is NULL or their shapes differ: check that first. */
#define ITERATOR(...)                                                                              \
  iterator_over((const Tensor *[]){__VA_ARGS__},                                                   \
                (int)(sizeof((const Tensor *[]){__VA_ARGS__}) / sizeof(Tensor *)))

Iterator iterator_over(const Tensor *const tensors[], int count);

/* Moves to the next run. Returns false when there is none. */
bool iterator_next(Iterator *it);

static inline double run_get(Run run, int64_t i) {
  return element_get(run.dtype, run.data, i * run.step);
}

static inline void run_set(Run run, int64_t i, double value) {
  element_set(run.dtype, run.data, i * run.step, value);
}
