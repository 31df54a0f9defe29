/* Exercise "handler": the release handler runs exactly once for each value that leaves. */
#include "check.h"
#include "forge/lru.h"
#include "release_log.h"

Test(handler, runs_on_eviction_and_overwrite, .description = "Which value leaves, and when?") {
  ReleaseLog log = {""};
  SCOPE;
  Lru *cache = lru_new(2, release_log_add, &log);
  lru_put(cache, 1, "a");
  lru_put(cache, 2, "b");
  CHECK_STRING(log.text, "");
  lru_put(cache, 3, "c");
  CHECK_STRING(log.text, "1=a ");
  lru_put(cache, 3, "d");
  CHECK_STRING(log.text, "1=a 3=c ");
}

Test(handler, spares_a_value_that_is_put_again,
     .description = "If the handler frees the value, what would the cache be left holding?") {
  ReleaseLog log = {""};
  SCOPE;
  char value[] = "a";
  Lru *cache = lru_new(2, release_log_add, &log);
  lru_put(cache, 1, value);
  lru_put(cache, 1, value);
  CHECK_STRING(log.text, "");
  lru_delete(cache, 1);
  CHECK_STRING(log.text, "1=a ");
}

Test(handler, runs_when_the_cache_is_destroyed,
     .description = "What does your destructor do with the entries that remain?") {
  ReleaseLog log = {""};
  {
    SCOPE;
    Lru *cache = lru_new(5, release_log_add, &log);
    lru_put(cache, 1, "a");
    lru_put(cache, 2, "b");
  }
  CHECK_STRING(log.text, "1=a 2=b ");
}
