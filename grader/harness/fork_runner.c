/* A stand-in for Criterion's runner that forks for each test where Criterion starts a new program,
 * so that one Valgrind serves them all. It runs the same compiled tests.
 *
 *   program                lists the tests
 *   program fork NAME...   runs those, after a canary: a process with a known leak and overflow
 *   program screen NAME... the same, but forks only for the tests that screen.c cannot acquit
 *   program here NAME      runs that one in this process, for a person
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

enum { MOST_SCREENS = 4 };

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

bool harness_run_here(struct criterion_test *test) {
  running_test = test;
  test->test();
  return !aborted;
}

static bool child_succeeds(pid_t child) {
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    exit(EXIT_FAILURE);
  }
  return status == 0;
}

/* The grader looks for both faults in Valgrind's report. Returns whether the screen sees them. */
static bool run_canary(void) {
  pid_t child = fork();
  if (child == 0) {
    harness_send("canary", NULL, getpid(), NULL, NULL);
    Traces before = harness_count_traces();
    volatile char *volatile block = malloc(1);
    block[1] = 0;
    Traces after = harness_count_traces();
    _exit(after.errors > before.errors && after.blocks > before.blocks ? 0 : 1);
  }
  return child_succeeds(child);
}

static void run_forked(struct criterion_test *test) {
  pid_t child = fork();
  if (child == 0) {
    _exit(harness_run_here(test) ? 0 : 1);
  }
  harness_send("verdict", test, child_succeeds(child), NULL, NULL);
}

static void run_tests(struct criterion_test **tests, int count, bool screening) {
  int *done = harness_shared_memory(sizeof *done);
  for (int screens = 0; *done < count; screens++) {
    /* Where many tests are dirty, screening only adds work. */
    if (screening && screens < MOST_SCREENS) {
      pid_t child = fork();
      if (child == 0) {
        harness_screen(tests + *done, count - *done, done);
        _exit(0);
      }
      child_succeeds(child);
    }
    if (*done < count) {
      run_forked(tests[(*done)++]);
    }
  }
}

static struct criterion_test *find_test(const char *name) {
  for (struct criterion_test **test = __start_cr_tst; test < __stop_cr_tst; test++) {
    if (*test != NULL && strcmp((*test)->data->identifier_, name) == 0) {
      return *test;
    }
  }
  exit(EXIT_FAILURE);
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
  if (argc < 3) {
    list_tests();
    return EXIT_SUCCESS;
  }
  if (strcmp(argv[1], "here") == 0) {
    harness_is_interactive = true;
    return harness_run_here(find_test(argv[2])) ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  int count = argc - 2;
  struct criterion_test **tests = harness_shared_memory((size_t)count * sizeof *tests);
  for (int i = 0; i < count; i++) {
    tests[i] = find_test(argv[i + 2]);
  }
  bool screen_works = run_canary();
  run_tests(tests, count, screen_works && strcmp(argv[1], "screen") == 0);
  return EXIT_SUCCESS;
}
