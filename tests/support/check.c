/* Checks on plain values and on errors, reported the way Criterion's own assertions report. */
#include "check.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char EARLIER_ERROR[] = "an error from an earlier call";

void check_passed(void) {
  cri_asserts_passed_incr();
}

_Noreturn void check_failed(CheckSite site, const char *format, ...) {
  char message[4096];
  int length = snprintf(message, sizeof message, "%.400s\n", site.expression);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message + length, sizeof message - length, format, arguments);
  va_end(arguments);
  struct criterion_assert_stats failure = {
      .message = message, .passed = false, .file = site.file, .line = site.line};
  criterion_send_assert(&failure);
  criterion_abort_test();
}

_Noreturn void check_failed_with_error(CheckSite site, const char *expected) {
  if (error_kind() == ERROR_NONE) {
    check_failed(site, "expected  %s\ngot       NULL or false, and no error is set", expected);
  }
  check_failed(site, "expected  %s\ngot       NULL or false; the pending error is %s: %s", expected,
               error_kind_name(error_kind()), error_message());
}

void check_bool(CheckSite site, bool got, bool expected) {
  if (got != expected) {
    check_failed(site, "expected  %s\ngot       %s", expected ? "true" : "false",
                 got ? "true" : "false");
  }
  check_passed();
}

void check_int(CheckSite site, int64_t got, int64_t expected) {
  if (got != expected) {
    check_failed(site, "expected  %" PRId64 "\ngot       %" PRId64, expected, got);
  }
  check_passed();
}

void check_string(CheckSite site, const char *got, const char *expected) {
  if (got == NULL) {
    check_failed_with_error(site, expected);
  }
  if (strcmp(got, expected) != 0) {
    check_failed(site, "expected  \"%s\"\ngot       \"%s\"", expected, got);
  }
  check_passed();
}

void check_contains(CheckSite site, const char *got, const char *part) {
  if (got == NULL || strstr(got, part) == NULL) {
    check_failed(site, "expected  text that contains \"%s\"\ngot       %s", part,
                 got == NULL ? "NULL" : got);
  }
  check_passed();
}

void check_near(CheckSite site, double got, double expected, double tolerance) {
  if (!(got == expected || fabs(got - expected) <= tolerance)) {
    check_failed(site, "expected  %.15g, give or take %g\ngot       %.15g", expected, tolerance,
                 got);
  }
  check_passed();
}

void check_same(CheckSite site, const void *got, const void *expected, const char *expected_text) {
  if (got == NULL && expected != NULL) {
    check_failed_with_error(site, expected_text);
  }
  if (got != expected) {
    check_failed(site, "expected  %s\ngot       a pointer to something else", expected_text);
  }
  check_passed();
}

void check_refs(CheckSite site, const void *object, int64_t expected) {
  if (object == NULL) {
    check_failed_with_error(site, "an object");
  }
  int64_t refs = ((const Object *)object)->refs;
  if (refs != expected) {
    check_failed(site, "expected  a reference count of %" PRId64 "\ngot       %" PRId64, expected,
                 refs);
  }
  check_passed();
}

void check_ok(CheckSite site, bool succeeded) {
  if (!succeeded) {
    check_failed_with_error(site, "success");
  }
  check_passed();
}

void check_fails(CheckSite site, bool succeeded, ErrorKind kind, const char *const parts[]) {
  if (succeeded) {
    check_failed(site, "expected  a failure with %s\ngot       success", error_kind_name(kind));
  }
  if (error_kind() != kind) {
    check_failed_with_error(site, error_kind_name(kind));
  }
  for (const char *const *part = parts; *part != NULL; part++) {
    if (strstr(error_message(), *part) == NULL) {
      check_failed(site, "expected  an error message that contains \"%s\"\ngot       \"%s\"", *part,
                   error_message());
    }
  }
  error_clear();
  check_passed();
}

void set_earlier_error(void) {
  error_set(ERROR_IO, "%s", EARLIER_ERROR);
}

void check_passes_error_on(CheckSite site, bool succeeded) {
  if (succeeded) {
    check_failed(site, "expected  a failure, because an argument is NULL\ngot       success");
  }
  if (error_kind() != ERROR_IO || strcmp(error_message(), EARLIER_ERROR) != 0) {
    check_failed(site, "expected  the pending error to be left alone\ngot       %s: %s",
                 error_kind_name(error_kind()), error_message());
  }
  error_clear();
  check_passed();
}
