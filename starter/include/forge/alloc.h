/* Memory allocation that never returns NULL. Given.
 *
 * These behave like their libc namesakes, but abort with a message when memory runs out or
 * count * size overflows. A request for no bytes is fine. Give the memory back with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* Room for `count` items of `size` bytes each, not initialised. */
void *checked_malloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/* The same, filled with zero bytes. */
void *checked_calloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/* Resizes `memory`, which may be NULL. Pointers into the old block are no longer valid. */
void *checked_realloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of the string `text`. */
char *checked_strdup(const char *text) __attribute__((malloc, returns_nonnull));
