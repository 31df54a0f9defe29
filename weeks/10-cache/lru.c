/* A least-recently-used cache. The contracts are in forge/lru.h. */
#include "forge/lru.h"

Lru *lru_new(int64_t capacity, LruRelease release, void *context) {
  TODO();
}

void lru_put(Lru *cache, int64_t key, void *value) {
  TODO();
}

void *lru_get(Lru *cache, int64_t key) {
  TODO();
}

bool lru_contains(const Lru *cache, int64_t key) {
  TODO();
}

int64_t lru_length(const Lru *cache) {
  TODO();
}

bool lru_delete(Lru *cache, int64_t key) {
  TODO();
}

void lru_clear(Lru *cache) {
  TODO();
}

void lru_keys(const Lru *cache, int64_t keys[]) {
  TODO();
}

void lru_values(const Lru *cache, void *values[]) {
  TODO();
}

void lru_items(const Lru *cache, LruItem items[]) {
  TODO();
}
