/* Exercise "lru": put, get, contains and length. */
#include "forge/lru.h"
#include "check.h"

Test(lru, finds_what_was_put, .description = "What does a miss return, and is it an error?") {
  SCOPE;
  int one, two;
  Lru *cache = lru_new(4, NULL, NULL);
  CHECK_OK(cache);
  lru_put(cache, 1, &one);
  lru_put(cache, 2, &two);
  CHECK_INT(lru_length(cache), 2);
  CHECK_SAME(lru_get(cache, 1), &one);
  CHECK_SAME(lru_get(cache, 2), &two);
  error_clear();
  CHECK_NULL(lru_get(cache, 3));
  CHECK_INT(error_kind(), ERROR_NONE);
}

Test(lru, get_saves_an_entry_from_eviction,
     .description = "Is the oldest entry the one put first, or the one used longest ago?") {
  SCOPE;
  int value;
  Lru *cache = lru_new(2, NULL, NULL);
  lru_put(cache, 1, &value);
  lru_put(cache, 2, &value);
  CHECK_SAME(lru_get(cache, 1), &value);
  lru_put(cache, 3, &value);
  CHECK_INT(lru_length(cache), 2);
  CHECK_TRUE(lru_contains(cache, 1));
  CHECK_FALSE(lru_contains(cache, 2));
  CHECK_TRUE(lru_contains(cache, 3));
}

Test(lru, contains_does_not, .description = "Does asking about a key count as using it?") {
  SCOPE;
  int value;
  Lru *cache = lru_new(2, NULL, NULL);
  lru_put(cache, 1, &value);
  lru_put(cache, 2, &value);
  CHECK_TRUE(lru_contains(cache, 1));
  lru_put(cache, 3, &value);
  CHECK_FALSE(lru_contains(cache, 1));
  CHECK_TRUE(lru_contains(cache, 2));
}

Test(lru, checks_the_capacity, .description = "Which is the smallest capacity allowed?") {
  SCOPE;
  CHECK_OK(lru_new(0, NULL, NULL));
  CHECK_FAILS(lru_new(-1, NULL, NULL), ERROR_VALUE);
}

/* A search through the entries would take some 40 000 000 000 steps here. */
Test(lru, large_cache_takes_constant_time,
     .description = "Does any call visit every entry? Does your table grow with the cache?") {
  SCOPE;
  enum { CAPACITY = 150000 };
  static char values[2 * CAPACITY];
  Lru *cache = lru_new(CAPACITY, NULL, NULL);
  int found = 0;
  for (int key = 0; key < 2 * CAPACITY; key++) {
    lru_put(cache, key, &values[key]);
  }
  for (int key = 2 * CAPACITY - 1; key >= CAPACITY; key--) {
    found += lru_get(cache, key) == &values[key];
  }
  CHECK_INT(found, CAPACITY);
  CHECK_INT(lru_length(cache), CAPACITY);
}
