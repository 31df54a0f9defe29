/* Writing down the values that leave a cache. */
#include "release_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void release_log_add(int64_t key, void *value, void *context) {
  ReleaseLog *log = context;
  size_t used = strlen(log->text);
  snprintf(log->text + used, sizeof log->text - used, "%" PRId64 "=%s ", key, (char *)value);
}
