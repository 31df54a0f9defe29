/* Decides which tests go to Valgrind, in which mode, and which go a second time. */
#include "pipeline/job.h"

#include "base/strings.h"
#include "stages/link.h"
#include "stages/memcheck.h"

/* Failing tests cost no memory points; a few are run so that Valgrind can explain them. */
enum { MOST_EXPLAINED = 6 };

static GPtrArray *tests_to_check(const WeekResult *week) {
  GPtrArray *tests = g_ptr_array_new();
  int explained = 0;
  FOR_EACH(TestResult, test, week->tests) {
    bool is_failing = test->status == TEST_FAILED || test->status == TEST_CRASHED;
    if (!test_result_is_large(test) &&
        (test->status == TEST_PASSED || (is_failing && explained++ < MOST_EXPLAINED))) {
      g_ptr_array_add(tests, test);
    }
  }
  return tests;
}

static bool uses_uninitialised(const TestResult *test) {
  FOR_EACH(const MemoryError, error, test->memory) {
    if (error->kind == MEMORY_UNINITIALISED) {
      return true;
    }
  }
  return test->cause != NULL && test->cause->kind == MEMORY_UNINITIALISED;
}

static bool check_with(const Job *job, const char *program, Runner runner, bool *trusted,
                       GError **error) {
  g_autoptr(GPtrArray) tests = tests_to_check(job->result);
  if (!stage_memcheck(job->parts, job->result, (Memcheck){program, runner, tests, false}, trusted,
                      error)) {
    return false;
  }
  g_autoptr(GPtrArray) dirty = g_ptr_array_new();
  FOR_EACH(TestResult, test, tests) {
    if (uses_uninitialised(test)) {
      g_ptr_array_add(dirty, test);
    }
  }
  return !*trusted || stage_memcheck(job->parts, job->result,
                                     (Memcheck){program, runner, dirty, true}, trusted, error);
}

bool job_check_memory(Job *job, GError **error) {
  bool trusted = false;
  Program forking = {"forking", RUNNER_FORK, job->parts->all_suites, job->objects};
  if (job->request->memcheck == MEMCHECK_FAST &&
      !(stage_link(job->parts, forking, error) &&
        check_with(job, forking.name, RUNNER_FORK, &trusted, error))) {
    return false;
  }
  job->trusted_runner = trusted ? RUNNER_FORK : RUNNER_CRITERION;
  job->result->memcheck = g_strdup(memcheck_mode_names[trusted ? MEMCHECK_FAST : MEMCHECK_PLAIN]);
  return trusted || check_with(job, VERDICT_PROGRAM, RUNNER_CRITERION, &trusted, error);
}
