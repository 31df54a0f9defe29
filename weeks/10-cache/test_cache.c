/* Your own tests for week 10. The checks and builders are described in tests/support/.
 * A test counts toward coverage if it checks something and also passes on a correct solution. */
#include "forge/lru.h"
#include "forge/shard.h"
#include "forge/sharded_source.h"
#include "shard_files.h"

Test(my_cache, a_new_cache_is_empty) {
  SCOPE;
  Lru *cache = lru_new(3, NULL, NULL);
  CHECK_OK(cache);
  CHECK_INT(lru_length(cache), 0);
  CHECK_FALSE(lru_contains(cache, 0));
}
