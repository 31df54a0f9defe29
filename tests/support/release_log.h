/* A release handler that writes down its calls. For week 10. */
#pragma once

#include <stdint.h>

/* What has left a cache, as "key=value " for each call. */
typedef struct {
  char text[256];
} ReleaseLog;

/* The handler. Each value is a string, and the context is a ReleaseLog. */
void release_log_add(int64_t key, void *value, void *context);
