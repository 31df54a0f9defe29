/* The harness is linked into every test program. It tells the grader what happens, one event a line
 * on the standard output that the program started with:
 *
 *   KIND <tab> TEST <tab> NUMBER <tab> FIELD <tab> TEXT
 *
 * A course may not define a function that the harness calls, so it prefers names that no course
 * would want: unlinkat to unlink or remove, and sigqueue to raise.
 *
 * Fields use C's octal escapes. Code under test never sees that output: its own goes to a pipe.
 *
 *   test      the course has this test      line     file      hint
 *   start     it began; once a parameter    pid
 *   ending    it should end its process     code     "signal" or "exit status"
 *   failure   an assertion failed           line     file      message
 *   todo      it reached TODO()             line     function
 *   exit      it called exit()
 *   crash     a fatal signal                signal             return addresses
 *   timeout   it ran out of time            signal             return addresses
 *   output    what it printed                                  the first part
 *   tampered  its checks were left out, or can no longer fail
 *   finished  its teardown ended unharmed   number of assertions
 *   verdict   the runner's word             1 if it passed
 *   clean     the screen found no trace of it
 *   canary    a process with a known leak   pid
 *   done      the runner has run every test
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

/* Set when a person runs one test under gdb or Valgrind: there are no limits, output is left alone,
 * and failures are printed for them to read. */
extern bool harness_is_interactive;

/* Moves the events to a descriptor of their own, and the standard streams to a pipe. */
void harness_capture_output(void);
void harness_release_output(void);

/* Both are safe in a signal handler. Strings may be NULL. */
void harness_send(const char *kind, const struct criterion_test *test, long number,
                  const char *field, const char *text);
void harness_send_output(const struct criterion_test *test);

/* Sends the `ending` event, if the test has a .signal or an .exit_code. */
void harness_send_ending(const struct criterion_test *test);

/* Moves into the folder given in the environment, if there is one, and empties it. */
void harness_enter_empty_folder(void);

/* The first goes before a test, and the second after it has passed. */
void harness_remember_code(void);
bool harness_checks_are_sound(void);

/* Is told of every failed check, and returns whether it was one of those that must fail. */
bool harness_takes_failure(void);

/* Saves the counts of a coverage build, unless a check has failed. */
void harness_save_coverage(void);

/* Reports fatal signals in `test`, and holds it to the limits given in the environment. */
void harness_guard(const struct criterion_test *test);

/* Between these two, descriptors and mappings that stay open become leaks that Valgrind can see. */
void harness_track_resources(void);
void harness_settle_resources(void);

/* While it is on, what this thread frees is overwritten and not soon used again. */
void harness_quarantine(bool on);

/* The rest is only for programs with the forking runner. */

/* A test runs once for each. A plain Test has one, which is NULL. */
typedef struct {
  size_t count, size;
  char *values;
} Parameters;

Parameters harness_parameters(const struct criterion_test *test);
void *harness_parameter(Parameters parameters, size_t index);

/* Runs a test, with its fixtures, in this process. Returns whether it passed. */
bool harness_run_here(struct criterion_test *test, void *parameter);

typedef struct {
  unsigned long errors, blocks;
} Traces;

/* Valgrind's count of errors so far, and of blocks on the heap. */
Traces harness_count_traces(void);

/* Adds one to `cleared` for each test that it acquits, and returns at the first that it cannot. */
void harness_screen(struct criterion_test **tests, int count, int *cleared);

/* Zeroed memory that forked children share and that is no part of the heap. */
void *harness_shared_memory(size_t size);
