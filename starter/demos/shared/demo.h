/* What every demo needs: stopping at the first error, and a place for its pictures. */
#pragma once

#include <stdbool.h>

/* Returns `object`. If that is NULL, prints the pending error and exits. */
void *must(void *object) __attribute__((returns_nonnull));

/* The same, for a call that returns a bool. */
void must_succeed(bool succeeded);

/* Makes the folder build/pictures, tells the user of the picture `name` in it, and returns its
 * path, which lasts until the next call. */
const char *announce_picture(const char *name);

/* A demo's last line: "result: <what> <number>". */
void print_result(const char *what, double number);
