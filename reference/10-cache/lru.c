/* A least-recently-used cache. The contracts are in forge/lru.h. */
#include "forge/lru.h"

// @solution
/* Each entry is on two lists: its bucket's chain finds it, and the ring knows its age. */
typedef struct LruEntry {
  LruItem item;
  struct LruEntry *next_in_bucket;
  struct LruEntry *older;
  struct LruEntry *newer;
} LruEntry;

// @solution
struct Lru {
  Object object;
  int64_t capacity;
  int64_t length;
  LruRelease release;
  void *context;
  LruEntry **buckets;
  int64_t bucket_count;
  LruEntry ring; /* holds no item; the oldest entry comes after it, and the newest before it */
};

// @solution
/* The pointer that leads to the key's entry, or else the NULL at the end of its chain. */
static LruEntry **find_link(const Lru *cache, int64_t key) {
  LruEntry **link = &cache->buckets[lru_hash(key) % (uint64_t)cache->bucket_count];
  while (*link != NULL && (*link)->item.key != key) {
    link = &(*link)->next_in_bucket;
  }
  return link;
}

// @solution
static void add_to_bucket(Lru *cache, LruEntry *entry) {
  entry->next_in_bucket = NULL;
  *find_link(cache, entry->item.key) = entry;
}

// @solution
static void grow_buckets(Lru *cache) {
  free(cache->buckets);
  cache->bucket_count *= 2;
  cache->buckets = checked_calloc(cache->bucket_count, sizeof *cache->buckets);
  for (LruEntry *entry = cache->ring.newer; entry != &cache->ring; entry = entry->newer) {
    add_to_bucket(cache, entry);
  }
}

// @solution
static void leave_ring(LruEntry *entry) {
  entry->older->newer = entry->newer;
  entry->newer->older = entry->older;
}

// @solution
static void join_as_newest(Lru *cache, LruEntry *entry) {
  entry->older = cache->ring.older;
  entry->newer = &cache->ring;
  entry->older->newer = entry;
  cache->ring.older = entry;
}

// @solution
/* Every way out of the cache comes through here, so the handler runs exactly once. */
static void remove_entry(Lru *cache, LruEntry *entry) {
  *find_link(cache, entry->item.key) = entry->next_in_bucket;
  leave_ring(entry);
  cache->length--;
  if (cache->release != NULL) {
    cache->release(entry->item.key, entry->item.value, cache->context);
  }
  free(entry);
}

// @solution
static void remove_oldest_down_to(Lru *cache, int64_t length) {
  while (cache->length > length) {
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): leave_ring moves ring.newer on, through the entry
    remove_entry(cache, cache->ring.newer);
  }
}

// @solution
static void lru_destroy(void *object) {
  Lru *cache = object;
  remove_oldest_down_to(cache, 0);
  free(cache->buckets);
}

// @exercise
Lru *lru_new(int64_t capacity, LruRelease release, void *context) {
  if (capacity < 0) {
    error_set(ERROR_VALUE, "a cache's capacity cannot be negative");
    return NULL;
  }
  Lru *cache = object_new(sizeof *cache, lru_destroy);
  cache->capacity = capacity;
  cache->length = 0;
  cache->release = release;
  cache->context = context;
  cache->bucket_count = 8;
  cache->buckets = checked_calloc(cache->bucket_count, sizeof *cache->buckets);
  cache->ring = (LruEntry){.older = &cache->ring, .newer = &cache->ring};
  return cache;
}

// @exercise
void lru_put(Lru *cache, int64_t key, void *value) {
  void *old_value = lru_get(cache, key);
  if (old_value == value) {
    return;
  }
  if (old_value != NULL) {
    remove_entry(cache, *find_link(cache, key));
  }
  if (cache->length == cache->bucket_count) {
    grow_buckets(cache);
  }
  LruEntry *entry = checked_malloc(1, sizeof *entry);
  entry->item = (LruItem){key, value};
  add_to_bucket(cache, entry);
  join_as_newest(cache, entry);
  cache->length++;
  remove_oldest_down_to(cache, cache->capacity);
}

// @exercise
void *lru_get(Lru *cache, int64_t key) {
  LruEntry *entry = *find_link(cache, key);
  if (entry == NULL) {
    return NULL;
  }
  leave_ring(entry);
  join_as_newest(cache, entry);
  return entry->item.value;
}

// @exercise
bool lru_contains(const Lru *cache, int64_t key) {
  return *find_link(cache, key) != NULL;
}

// @exercise
int64_t lru_length(const Lru *cache) {
  return cache->length;
}

// @exercise
bool lru_delete(Lru *cache, int64_t key) {
  LruEntry *entry = *find_link(cache, key);
  if (entry == NULL) {
    return false;
  }
  remove_entry(cache, entry);
  return true;
}

// @exercise
void lru_clear(Lru *cache) {
  remove_oldest_down_to(cache, 0);
}

// @exercise
void lru_keys(const Lru *cache, int64_t keys[]) {
  for (const LruEntry *entry = cache->ring.newer; entry != &cache->ring; entry = entry->newer) {
    *keys++ = entry->item.key;
  }
}

// @exercise
void lru_values(const Lru *cache, void *values[]) {
  for (const LruEntry *entry = cache->ring.newer; entry != &cache->ring; entry = entry->newer) {
    *values++ = entry->item.value;
  }
}

// @exercise
void lru_items(const Lru *cache, LruItem items[]) {
  for (const LruEntry *entry = cache->ring.newer; entry != &cache->ring; entry = entry->newer) {
    *items++ = entry->item;
  }
}
