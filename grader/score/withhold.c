#include "score/withhold.h"

#include "base/strings.h"
#include "base/text.h"

static void keep_only_verdict(TestResult *test) {
  g_clear_pointer(&test->source, g_free);
  test->source_line = 0;
  g_clear_pointer(&test->assertion, g_free);
  g_clear_pointer(&test->output, g_free);
}

static void forget_test(WeekResult *week, guint index) {
  const TestResult *test = week->tests->pdata[index];
  FOR_EACH(Finding, finding, week->findings) {
    guint position = 0;
    if (g_ptr_array_find_with_equal_func(finding->tests, test->name, g_str_equal, &position)) {
      g_ptr_array_remove_index(finding->tests, position);
    }
    if (finding->tests->len == 0 && !finding->withheld) {
      finding->withheld = true;
      place_set(&finding->example->place, NULL, 0, NULL);
      text_set(&finding->example->message, "Only hidden tests show it.");
    }
  }
  g_ptr_array_remove_index(week->tests, index);
}

void withhold_hidden(WeekResult *week, HiddenFeedback feedback) {
  for (guint i = week->tests->len; i > 0; i--) {
    TestResult *test = week->tests->pdata[i - 1];
    if (test->hidden && feedback == HIDDEN_VERDICT) {
      keep_only_verdict(test);
    } else if (test->hidden && feedback == HIDDEN_NONE) {
      forget_test(week, i - 1);
    }
  }
}
