#include "score/review.h"

#include "base/strings.h"
#include "base/text.h"

static bool skips_checks(const TestResult *test, const WeekResult *on_reference) {
  const TestResult *right = test_results_find(on_reference->tests, test->name);
  return test->status == TEST_PASSED && right->status == TEST_PASSED &&
         test->assertions < right->assertions;
}

/* How many checks an honest test makes can depend on the code, as when it loops over a result. So
 * this takes most of a suite, and one test that passes without any check at all. */
static bool suite_skips_checks(const WeekResult *week, const WeekResult *on_reference,
                               const char *suite) {
  int tests = 0;
  int with_fewer = 0;
  int with_none = 0;
  FOR_EACH(const TestResult, test, week->tests) {
    if (!g_str_equal(test->suite, suite)) {
      continue;
    }
    tests++;
    if (skips_checks(test, on_reference)) {
      with_fewer++;
      with_none += test->assertions == 0;
    }
  }
  return with_none > 0 && 2 * with_fewer > tests;
}

static void review_counts(WeekResult *week, const WeekResult *on_reference) {
  g_autoptr(GPtrArray) doubted = g_ptr_array_new();
  FOR_EACH(TestResult, test, week->tests) {
    if (skips_checks(test, on_reference) && suite_skips_checks(week, on_reference, test->suite)) {
      g_ptr_array_add(doubted, test);
    }
  }
  FOR_EACH(TestResult, test, doubted) {
    test->status = TEST_FAILED;
    text_set(&test->summary, "It ended without making its checks, so it cannot be believed.");
  }
  if (doubted->len > 0) {
    week_result_ask_for_review(week, "%u test%s ended without making the checks, which is no pass.",
                               doubted->len, plural(doubted->len));
  }
}

void review_verdicts(WeekResult *week, const WeekResult *on_reference) {
  if (on_reference != NULL) {
    review_counts(week, on_reference);
  }
  size_t tampered = 0;
  FOR_EACH(const TestResult, test, week->tests) {
    tampered += test->tampered;
  }
  if (tampered > 0) {
    week_result_ask_for_review(
        week,
        "In %zu test%s the code changed the test program so that checks could not fail, "
        "which is no pass.",
        tampered, plural(tampered));
  }
}
