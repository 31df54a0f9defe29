/* Runs independent pieces of work on several threads. */
#pragma once

#include "base/error.h"

typedef bool (*ParallelWork)(void *item, void *context, GError **error);

/* How many programs may run at once; the number of processors unless it is set, and fewer under a
 * low limit on processes. */
int parallel_jobs(void);
void parallel_set_jobs(int jobs);

/* Calls `work` for each item. After a failure no more are begun, and its error is returned. */
bool parallel_each(const GPtrArray *items, ParallelWork work, void *context, GError **error);
