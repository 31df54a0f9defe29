/* A shuffle that keeps groups together. The contract is in forge/sharded_source.h. */
#include "forge/sharded_source.h"

#include <inttypes.h>

typedef struct {
  int64_t group;
  int64_t number;
} Member;

static bool check_groups(const Tensor *groups, int64_t count) {
  if (groups->dtype != DTYPE_I64) {
    error_set(ERROR_TYPE, "groups must be i64, got %s", dtype_name(groups->dtype));
    return false;
  }
  if (!shape_equal(groups->shape, SHAPE(count))) {
    error_set(ERROR_VALUE, "groups must have the shape [%" PRId64 "], got %s", count,
              shape_text(groups->shape).text);
    return false;
  }
  return true;
}

static int compare_integers(int64_t a, int64_t b) {
  return (a > b) - (a < b);
}

/* Ties are broken because qsort is not stable, and a seed must mean the same on every machine. */
static int compare_members(const void *a, const void *b) {
  const Member *left = a;
  const Member *right = b;
  int by_group = compare_integers(left->group, right->group);
  return by_group != 0 ? by_group : compare_integers(left->number, right->number);
}

/* A new array of all numbers, in which each group is one stretch. */
static Member *sorted_members(const Tensor *groups, int64_t count) {
  const int64_t *group_of = tensor_data(groups);
  Member *members = checked_malloc((size_t)count, sizeof *members);
  for (int64_t number = 0; number < count; number++) {
    members[number] = (Member){.group = group_of[number * groups->strides[0]], .number = number};
  }
  qsort(members, (size_t)count, sizeof *members, compare_members);
  return members;
}

/* Writes where each stretch starts, and returns how many there are. */
static int64_t find_stretches(const Member members[], int64_t count, int64_t starts[]) {
  int64_t found = 0;
  for (int64_t i = 0; i < count; i++) {
    if (i == 0 || members[i].group != members[i - 1].group) {
      starts[found++] = i;
    }
  }
  return found;
}

/* Writes the numbers of the group that `members` begins with, shuffled, and returns how many. */
static int64_t deal_stretch(int64_t order[], const Member members[], int64_t most, Random *random) {
  int64_t size = 0;
  for (; size < most && members[size].group == members[0].group; size++) {
    order[size] = members[size].number;
  }
  shuffle_uniform(order, size, random, NULL);
  return size;
}

bool shuffle_by_group(int64_t order[], int64_t count, Random *random, void *context) {
  const Tensor *groups = context;
  if (groups == NULL || !check_groups(groups, count)) {
    return false;
  }
  Member *members = sorted_members(groups, count);
  int64_t *starts = checked_malloc((size_t)count, sizeof *starts);
  int64_t group_count = find_stretches(members, count, starts);
  shuffle_uniform(starts, group_count, random, NULL);
  int64_t dealt = 0;
  for (int64_t i = 0; i < group_count; i++) {
    dealt += deal_stretch(order + dealt, members + starts[i], count - starts[i], random);
  }
  free(starts);
  free(members);
  return true;
}
