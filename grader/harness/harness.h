/* The harness is linked into every test program. It tells the grader what happens, one event a line
 * on the standard output that the program started with:
 *
 *   KIND <tab> TEST <tab> NUMBER <tab> FIELD <tab> TEXT
 *
 * Fields use C's octal escapes. Code under test never sees that output: its own goes to a pipe.
 *
 *   test      the course has this test      line     file      hint
 *   start     it began                      pid
 *   failure   an assertion failed           line     file      message
 *   todo      it reached TODO()             line     function
 *   exit      it called exit()
 *   crash     a fatal signal                signal             return addresses
 *   timeout   it ran out of time            signal             return addresses
 *   output    what it printed                                  the first part
 *   finished  its teardown ended unharmed   number of assertions
 *   verdict   the runner's word             1 if it passed
 *   canary    a process with a known leak   pid
 */
#pragma once

/* The harness is compiled with the flags of whatever course it serves. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <criterion/criterion.h>
#include <stdbool.h>

/* The linker gathers Criterion's pointers to tests and suites between these. */
extern struct criterion_test *__start_cr_tst[] __attribute__((weak));
extern struct criterion_test *__stop_cr_tst[] __attribute__((weak));
extern struct criterion_suite *__start_cr_sts[] __attribute__((weak));
extern struct criterion_suite *__stop_cr_sts[] __attribute__((weak));

/* Moves the events to a descriptor of their own, and the standard streams to a pipe. */
void harness_capture_output(void);

/* Both are safe in a signal handler. Strings may be NULL. */
void harness_send(const char *kind, const struct criterion_test *test, long number,
                  const char *field, const char *text);
void harness_send_output(const struct criterion_test *test);

/* Reports fatal signals in `test`, and holds it to the limits given in the environment. */
void harness_guard(const struct criterion_test *test);

/* Between these two, descriptors and mappings that stay open become leaks that Valgrind can see. */
void harness_track_resources(void);
void harness_settle_resources(void);
