#include "report/test_items.h"

#include "base/strings.h"
#include "base/text.h"
#include "report/describe.h"

enum { MOST_FAILURES_A_SUITE = 3, MOST_FUNCTIONS = 4 };

static bool stopped_at_same_place(const TestResult *left, const TestResult *right) {
  return left->status == right->status && left->place.file != NULL &&
         g_strcmp0(left->place.file, right->place.file) == 0 &&
         left->place.line == right->place.line;
}

/* How many tests stopped where this one did; 0 if an earlier one has already said so. */
static int count_alike(const WeekResult *week, const TestResult *test) {
  int count = 0;
  FOR_EACH(const TestResult, other, week->tests) {
    if (other == test || (!other->voided && stopped_at_same_place(other, test))) {
      if (count == 0 && other != test) {
        return 0;
      }
      count++;
    }
  }
  return count;
}

static Item *add_test_item(GPtrArray *items, const WeekResult *week, const TestResult *test) {
  static const char *const labels[] = {"", "FAILED", "CRASHED", "TIMEOUT", "TODO"};
  Item *item = item_add(items, SEVERITY_ERROR, labels[test->status], test->name);
  const FileResult *own = test->source != NULL && g_str_has_prefix(test->source, "weeks/")
                              ? week_result_file(week, strrchr(test->source, '/') + 1)
                              : NULL;
  if (test->place.file != NULL) {
    item_point_at(item, week_result_file(week, test->place.file), test->place.line);
  } else if (own != NULL) {
    item_point_at(item, own, test->source_line);
  } else if (test->source != NULL) {
    item->path = g_strdup(test->source);
    item->line = test->source_line;
  } else if (test->hidden) {
    text_set(&item->title, "%s (hidden)", test->name);
  }
  describe_test(week, test, item->body);
  return item;
}

void add_suite_items(GPtrArray *items, const WeekResult *week, const char *suite, bool everything) {
  int shown = 0;
  int left_out = 0;
  FOR_EACH(const TestResult, test, week->tests) {
    bool is_news = g_str_equal(test->suite, suite) && !test->voided &&
                   test->status != TEST_PASSED && test->status != TEST_TODO;
    int alike = is_news ? count_alike(week, test) : 0;
    if (alike > 0 && shown >= MOST_FAILURES_A_SUITE && !everything) {
      left_out++;
    } else if (alike > 0) {
      Item *item = add_test_item(items, week, test);
      shown++;
      if (alike > 1) {
        g_string_append_printf(item->body, "%d tests stop at this line.\n", alike);
      }
    }
  }
  if (left_out > 0) {
    g_autofree char *title = g_strdup_printf("%d more failure%s: make check WEEK=%d TEST=%s",
                                             left_out, plural(left_out), week->number, suite);
    item_add(items, SEVERITY_NOTE, "...", title);
  }
}

void add_todo_item(GPtrArray *items, const WeekResult *week, bool quick) {
  const ExerciseResult *only = quick ? week_result_first_unfinished(week) : NULL;
  g_autoptr(GPtrArray) functions = strings_new();
  FOR_EACH(const TestResult, test, week->tests) {
    bool is_unwritten =
        test->status == TEST_TODO && week_result_file_in_the_way(week, test) == NULL;
    const char *function = is_unwritten ? test->place.function : NULL;
    if (function != NULL && !strings_contain(functions, function) &&
        (only == NULL || g_str_equal(only->suite, test->suite))) {
      strings_add(functions, function);
    }
  }
  if (functions->len > 0) {
    guint count = functions->len;
    g_ptr_array_set_size(functions, (int)MIN(count, MOST_FUNCTIONS));
    if (count > MOST_FUNCTIONS) {
      strings_add_format(functions, "and %u more", count - MOST_FUNCTIONS);
    }
    g_autofree char *names = strings_join(functions, ", ");
    item_add(items, SEVERITY_NOTE, "NOT STARTED", names);
  }
}

void add_own_test_items(GPtrArray *items, const Result *result, const WeekResult *week) {
  int shown = 0;
  FOR_EACH(const TestResult, test, week->own_tests) {
    bool is_failing = test->status != TEST_PASSED && test->status != TEST_TODO;
    if (is_failing && shown++ < MOST_FAILURES_A_SUITE) {
      Item *item = add_test_item(items, week, test);
      item->severity = SEVERITY_WARNING;
      text_set(&item->title, "your own test %s", test->name);
    }
    if (test->uncounted != NULL && !result->quick &&
        (!test->from_stub || week->own_tests->len == 1)) {
      Item *item = item_add(items, SEVERITY_NOTE, "OWN TEST", NULL);
      text_set(&item->title, "%s does not count: %s", test->name, test->uncounted);
    }
  }
}

void add_earlier_week_item(GPtrArray *items, const WeekResult *week, int earlier) {
  const TestResult *first = NULL;
  int count = 0;
  FOR_EACH(const TestResult, test, week->tests) {
    count += test->broken_by_week == earlier;
    first = first == NULL && count > 0 ? test : first;
  }
  if (first != NULL) {
    Item *item = item_add(items, SEVERITY_WARNING, "EARLIER WEEK", NULL);
    text_set(&item->title, "your week %d is at fault in %d test%s", earlier, count, plural(count));
    g_string_printf(item->body,
                    "%s passes on the borrowed week %d, and fails on yours.\n"
                    "That costs nothing here. To find the bug: make check WEEK=%d\n",
                    first->name, earlier, earlier);
  }
}
