/* A progress bar, and a clock. Given.
 *
 *   Progress bar = progress_start("epoch 1", batches);
 *   ... progress_update(&bar, done, "loss %.3f", loss); ...
 *   progress_finish(&bar);
 *
 * The bar goes to standard error. If that is not a terminal, only its last state is written. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A plain value with nothing to free. Its members are private. */
typedef struct {
  char label[32];
  char note[64];
  int64_t done;
  int64_t total;
  double started_at;
  double drawn_at;
  bool on_terminal;
} Progress;

Progress progress_start(const char *label, int64_t total);

/* Says how many of the steps are done, with a note that is formatted like printf's. */
void progress_update(Progress *bar, int64_t done, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void progress_finish(const Progress *bar);

/* Seconds since some fixed moment, on a clock that never goes back. */
double clock_seconds(void);
