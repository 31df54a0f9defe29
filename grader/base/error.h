/* The two ways in which a command fails. An error's code is the program's exit status. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  STATUS_OK = 0,
  STATUS_BELOW_TARGET = 1,
  STATUS_BAD_INPUT = 2,
  STATUS_FAULT = 3,
} Status;

/* The user can mend this: usage, settings or an unreadable submission. Returns false. */
bool fail_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The grader or one of its tools failed, which is never a student's zero. Returns false. */
bool fail_fault(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Errors from libraries count as faults. */
Status error_status(const GError *error);
