/* Exercise "entries": delete, clear, keys, values and items. */
#include "check.h"
#include "forge/lru.h"

static char values[4];

/* Holds the keys 1, 2 and 3, with the values &values[key]. */
static Lru *cache_of_three(void) {
  Lru *cache = lru_new(3, NULL, NULL);
  for (int key = 1; key <= 3; key++) {
    lru_put(cache, key, &values[key]);
  }
  return cache;
}

Test(entries, lists_from_oldest_to_newest, .description = "Where does a get move its entry?") {
  SCOPE;
  Lru *cache = cache_of_three();
  lru_get(cache, 1);
  int64_t keys[3] = {0};
  void *listed[3] = {0};
  LruItem items[3] = {0};
  lru_keys(cache, keys);
  lru_values(cache, listed);
  lru_items(cache, items);
  const int64_t expected[] = {2, 3, 1};
  for (int i = 0; i < 3; i++) {
    CHECK_INT(keys[i], expected[i]);
    CHECK_SAME(listed[i], &values[expected[i]]);
    CHECK_INT(items[i].key, expected[i]);
    CHECK_SAME(items[i].value, &values[expected[i]]);
  }
}

Test(entries, deletes_a_key_once, .description = "In how many places is an entry linked?") {
  SCOPE;
  Lru *cache = cache_of_three();
  CHECK_TRUE(lru_delete(cache, 2));
  CHECK_FALSE(lru_contains(cache, 2));
  CHECK_FALSE(lru_delete(cache, 2));
  CHECK_INT(lru_length(cache), 2);
}

Test(entries, clear_leaves_a_usable_cache,
     .description = "After a clear, does anything still point at an old entry?") {
  SCOPE;
  Lru *cache = cache_of_three();
  lru_clear(cache);
  CHECK_INT(lru_length(cache), 0);
  CHECK_NULL(lru_get(cache, 3));
  lru_put(cache, 3, values);
  CHECK_SAME(lru_get(cache, 3), values);
}
