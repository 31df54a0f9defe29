/* A stand-in for Criterion's runner that forks for each test where Criterion starts a new program,
 * so that one Valgrind serves them all. It runs the same compiled tests.
 *
 *   program                lists the tests
 *   program NAME...        runs those; "canary" is a process with a known leak and overflow
 *
 * It must not call criterion_initialize(), which turns Valgrind's error reports off. */
#include "harness.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion's header declares this name constant. */
struct criterion_test *running_test __asm__("criterion_current_test");

static jmp_buf after_step;
static bool aborted;

static void run_step(void (*step)(void)) {
  if (step != NULL && setjmp(after_step) == 0) {
    step();
  }
}

static const struct criterion_test_extra_data *suite_fixtures(void) {
  static const struct criterion_test_extra_data none;
  for (struct criterion_suite **suite = __start_cr_sts; suite < __stop_cr_sts; suite++) {
    if (*suite != NULL && strcmp((*suite)->name, running_test->category) == 0) {
      return (*suite)->data;
    }
  }
  return &none;
}

void criterion_internal_test_setup(void) {
  run_step(suite_fixtures()->init);
  run_step(aborted ? NULL : running_test->data->init);
}

void criterion_internal_test_main(void (*body)(void)) {
  run_step(aborted ? NULL : body);
}

void criterion_internal_test_teardown(void) {
  run_step(running_test->data->fini);
  run_step(suite_fixtures()->fini);
}

void criterion_abort_test(void) {
  aborted = true;
  longjmp(after_step, 1);
}

static void run_canary(void) {
  harness_send("canary", NULL, getpid(), NULL, NULL);
  volatile char *volatile block = malloc(1);
  block[1] = 0;
  block = NULL;
} // NOLINT(clang-analyzer-unix.Malloc): the leak is the point

static void run_forked(struct criterion_test *test, void (*body)(void)) {
  pid_t child = fork();
  if (child == 0) {
    running_test = test;
    body();
    _exit(aborted ? 1 : 0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    exit(EXIT_FAILURE);
  }
  if (test != NULL) {
    harness_send("verdict", test, status == 0, NULL, NULL);
  }
}

static void run_named(const char *name) {
  if (strcmp(name, "canary") == 0) {
    run_forked(NULL, run_canary);
  }
  for (struct criterion_test **test = __start_cr_tst; test < __stop_cr_tst; test++) {
    if (*test != NULL && strcmp((*test)->data->identifier_, name) == 0) {
      run_forked(*test, (*test)->test);
    }
  }
}

static void list_tests(void) {
  for (struct criterion_test **test = __start_cr_tst; test < __stop_cr_tst; test++) {
    if (*test != NULL) {
      const struct criterion_test_extra_data *data = (*test)->data;
      harness_send("test", *test, data->line_, data->file_, data->description);
    }
  }
}

int main(int argc, char **argv) {
  if (argc == 1) {
    list_tests();
  }
  for (int i = 1; i < argc; i++) {
    run_named(argv[i]);
  }
  return EXIT_SUCCESS;
}
