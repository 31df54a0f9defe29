/* A shuffle that keeps groups together. The contract is in forge/sharded_source.h. */
#include "forge/sharded_source.h"

#include <inttypes.h>

// @solution
#include "forge/lru.h"

// @solution
/* Sorting by random ranks shuffles. A group's members share their first rank. */
typedef struct {
  uint64_t group_rank;
  uint64_t own_rank;
  int64_t number;
} Ranked;

// @solution
static int compare_ranks(const void *a, const void *b) {
  const Ranked *left = a;
  const Ranked *right = b;
  if (left->group_rank != right->group_rank) {
    return left->group_rank < right->group_rank ? -1 : 1;
  }
  return (left->own_rank > right->own_rank) - (left->own_rank < right->own_rank);
}

// @exercise
bool shuffle_by_group(int64_t order[], int64_t count, Random *random, void *context) {
  const Tensor *groups = context;
  if (groups == NULL) {
    return false;
  }
  if (groups->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "groups must be i64, got %s", dtype_name(groups->dtype));
    return false;
  }
  if (!shape_equal(groups->shape, SHAPE(count))) {
    error_set(ERROR_VALUE, "expected a group for each of %" PRId64 " items, got %s", count,
              shape_text(groups->shape).text);
    return false;
  }
  /* The hash is one to one, so two groups never share a rank. */
  int64_t salt = (int64_t)random_bits(random);
  const int64_t *first_group = tensor_data(groups);
  Ranked *ranked = checked_malloc(count, sizeof *ranked);
  for (int64_t i = 0; i < count; i++) {
    int64_t group = first_group[order[i] * groups->strides[0]];
    ranked[i] = (Ranked){lru_hash(group ^ salt), random_bits(random), order[i]};
  }
  qsort(ranked, count, sizeof *ranked, compare_ranks);
  for (int64_t i = 0; i < count; i++) {
    order[i] = ranked[i].number;
  }
  free(ranked);
  return true;
}
