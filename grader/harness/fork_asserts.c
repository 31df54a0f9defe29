/* What Criterion's classic assertions call, for programs that use the forking runner. Verdicts and
 * their messages come from the real runner, so these do the least that keeps a test going. */
#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct criterion_options criterion_options;

void criterion_send_assert(struct criterion_assert_stats *stats) {
  (void)stats;
}

void cri_asserts_passed_incr(void) {
}

void criterion_continue_test(void) {
}

char *cr_translate_assert_msg(int msg_index, ...) {
  (void)msg_index;
  return NULL;
}

int cr_asprintf(char **strp, const char *fmt, ...) {
  va_list arguments;
  va_start(arguments, fmt);
  int length = vasprintf(strp, fmt, arguments);
  va_end(arguments);
  return length;
}

void cr_asprintf_free(char *buf) {
  free(buf);
}

void cr_log(enum criterion_severity severity, const char *msg, ...) {
  (void)severity;
  (void)msg;
}
