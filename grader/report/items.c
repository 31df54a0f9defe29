#include "report/items.h"

#include "base/text.h"

enum { MOST_FAILURES_A_SUITE = 3, MOST_FUNCTIONS = 4, MOST_RANGES = 12 };

static void item_free(void *data) {
  Item *item = data;
  g_free(item->title);
  g_free(item->path);
  g_free(item->code);
  g_string_free(item->body, TRUE);
  g_free(item);
}

static Item *add_item(GPtrArray *items, Severity severity, const char *label, const char *title) {
  Item *item = g_new(Item, 1);
  *item = (Item){severity, label, g_strdup(title), .body = g_string_new(NULL)};
  g_ptr_array_add(items, item);
  return item;
}

static void point_at(Item *item, const FileResult *file, int line) {
  if (file == NULL) {
    return;
  }
  g_autofree char *code = file->text != NULL ? text_line(file->text, line) : NULL;
  text_set(&item->path, "%s", file->path);
  item->line = line;
  item->code = code != NULL ? text_printable(code, 200) : NULL;
}

static void add_file_item(GPtrArray *items, const FileResult *file) {
  static const char *const labels[] = {"", "MISSING", "AMBIGUOUS", "DOES NOT COMPILE", "REJECTED"};
  Item *item = add_item(items, file->is_own_tests ? SEVERITY_WARNING : SEVERITY_ERROR,
                        labels[file->status], file->name);
  if (file->status == FILE_REJECTED && file->line > 0) {
    point_at(item, file, file->line);
  } else if (file->line > 0) {
    item->path = g_strdup(file->path);
    item->line = file->line;
  }
  g_string_printf(item->body, "%s\n%s\n", file->message,
                  file->is_own_tests ? "None of your own tests ran."
                                     : "Its stub was graded in its place.");
}

GPtrArray *items_of_files(const WeekResult *week) {
  GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
  const GPtrArray *lists[] = {week->earlier_files, week->files};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    FOR_EACH(const FileResult, file, lists[i]) {
      if (file->status != FILE_OK && !file->is_borrowed) {
        add_file_item(items, file);
      }
    }
  }
  return items;
}

void describe_memory_error(const MemoryError *error, GString *out) {
  if (error->place.file != NULL) {
    g_string_append_printf(out, "%s:%d: ", error->place.file, error->place.line);
  }
  g_string_append_printf(out, "%s\n", error->message);
}

void describe_test(const WeekResult *week, const TestResult *test, GString *out) {
  bool has_message = test->assertion != NULL && test->assertion[0] != '\0';
  g_string_append_printf(out, "%s\n", has_message ? test->assertion : test->summary);
  if (test->status != TEST_TODO && test->place.function != NULL) {
    g_string_append_printf(out, "It was in %s%s.\n", test->place.function,
                           week_result_file(week, test->place.file) != NULL
                               ? ""
                               : ", which is not yours: look at what your code gave it");
  }
  if (test->cause != NULL) {
    g_string_append(out, "Valgrind: ");
    describe_memory_error(test->cause, out);
  }
  if (test->output != NULL) {
    g_string_append_printf(out, "It printed:\n%s\n", test->output);
  }
  if (test->hint != NULL && test->status != TEST_TODO) {
    g_string_append_printf(out, "Hint: %s\n", test->hint);
  }
}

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
  Item *item = add_item(items, SEVERITY_ERROR, labels[test->status], test->name);
  const FileResult *own = test->source != NULL && g_str_has_prefix(test->source, "weeks/")
                              ? week_result_file(week, strrchr(test->source, '/') + 1)
                              : NULL;
  if (test->place.file != NULL) {
    point_at(item, week_result_file(week, test->place.file), test->place.line);
  } else if (own != NULL) {
    point_at(item, own, test->source_line);
  } else if (test->source != NULL) {
    item->path = g_strdup(test->source);
    item->line = test->source_line;
  } else if (test->hidden) {
    text_set(&item->title, "%s (hidden)", test->name);
  }
  describe_test(week, test, item->body);
  return item;
}

static void add_suite_items(GPtrArray *items, const WeekResult *week, const char *suite,
                            bool everything) {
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
    add_item(items, SEVERITY_NOTE, "...", title);
  }
}

/* A quick check names only what the first unfinished exercise lacks. */
static void add_todo_item(GPtrArray *items, const WeekResult *week, bool quick) {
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
    add_item(items, SEVERITY_NOTE, "NOT STARTED", names);
  }
}

static void add_finding_item(GPtrArray *items, const WeekResult *week, const Finding *finding) {
  static const char *const labels[] = {"LEAK",           "OPEN FILE",     "OPEN MAPPING",
                                       "INVALID ACCESS", "UNINITIALISED", "UNCHECKED"};
  const MemoryError *error = finding->example;
  Item *item = add_item(items, SEVERITY_ERROR, labels[error->kind], NULL);
  text_set(&item->title, "%s%s%scosts %g", error->place.file != NULL ? "in " : "",
           error->place.file != NULL ? error->place.function : "",
           error->place.file != NULL ? ", " : "", finding->cost);
  point_at(item, week_result_file(week, error->place.file), error->place.line);
  g_string_printf(item->body, "%s\n", error->message);
  guint count = finding->tests->len;
  if (count > 0) {
    g_string_append_printf(item->body, "Seen in %u test%s%s %s.\n", count, plural(count),
                           count > 1 ? ", first" : ":", (char *)finding->tests->pdata[0]);
  }
}

static void add_own_test_items(GPtrArray *items, const Result *result, const WeekResult *week) {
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
      Item *item = add_item(items, SEVERITY_NOTE, "OWN TEST", NULL);
      text_set(&item->title, "%s does not count: %s", test->name, test->uncounted);
    }
  }
}

static void append_ranges(GString *out, const char *path, const char *what, const GArray *lines) {
  int ranges = 0;
  for (guint i = 0; i < lines->len && ranges < MOST_RANGES; i++, ranges++) {
    int first = g_array_index(lines, int, i);
    while (i + 1 < lines->len &&
           g_array_index(lines, int, i + 1) == g_array_index(lines, int, i) + 1) {
      i++;
    }
    if (ranges == 0) {
      g_string_append_printf(out, "%s:%d: %s ", path, first, what);
    }
    g_string_append_printf(out, "%s%d", ranges > 0 ? ", " : "", first);
    if (g_array_index(lines, int, i) != first) {
      g_string_append_printf(out, "-%d", g_array_index(lines, int, i));
    }
  }
  if (ranges > 0) {
    g_string_append(out, ranges == MOST_RANGES ? ", ...\n" : "\n");
  }
}

/* Lines that failing tests would reach show as unreached, so this waits until the tests pass. */
static void add_coverage_item(GPtrArray *items, const WeekResult *week) {
  if (week->share < 1 || week->coverage_part.score == week->coverage_part.max_score) {
    return;
  }
  Item *item = add_item(items, SEVERITY_WARNING, "COVERAGE",
                        week->coverage.capped ? "full marks need a test of your own that counts"
                                              : "write tests of your own that reach more");
  FOR_EACH(const FileResult, file, week->files) {
    append_ranges(item->body, file->path, "no test reaches lines", file->unreached_lines);
    append_ranges(item->body, file->path, "a condition goes only one way on lines",
                  file->half_taken_lines);
  }
}

static void add_warning_item(GPtrArray *items, const FileResult *file) {
  if (file->status != FILE_OK || file->warnings->len == 0) {
    return;
  }
  Item *item = add_item(items, SEVERITY_WARNING, "WARNING", file->name);
  FOR_EACH(const char, warning, file->warnings) {
    g_string_append_printf(item->body, "%s\n", warning);
  }
}

static void add_earlier_week_item(GPtrArray *items, const WeekResult *week, int earlier) {
  const TestResult *first = NULL;
  int count = 0;
  FOR_EACH(const TestResult, test, week->tests) {
    count += test->broken_by_week == earlier;
    first = first == NULL && count > 0 ? test : first;
  }
  if (first != NULL) {
    Item *item = add_item(items, SEVERITY_WARNING, "EARLIER WEEK", NULL);
    text_set(&item->title, "your week %d is at fault in %d test%s", earlier, count, plural(count));
    g_string_printf(item->body,
                    "%s passes on the borrowed week %d, and fails on yours.\n"
                    "That costs nothing here. To find the bug: make check WEEK=%d\n",
                    first->name, earlier, earlier);
  }
}

GPtrArray *items_of_week(const Result *result, const WeekResult *week, bool everything) {
  GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
  FOR_EACH(const ExerciseResult, exercise, week->exercises) {
    /* Later exercises build on the first unfinished one, so a quick check keeps to that. */
    if (everything || !result->quick || exercise == week_result_first_unfinished(week)) {
      add_suite_items(items, week, exercise->suite, everything);
    }
  }
  for (int earlier = 1; earlier < week->number; earlier++) {
    add_earlier_week_item(items, week, earlier);
  }
  FOR_EACH(const Finding, finding, week->findings) {
    add_finding_item(items, week, finding);
  }
  add_todo_item(items, week, result->quick);
  add_own_test_items(items, result, week);
  add_coverage_item(items, week);
  FOR_EACH(const FileResult, file, week->files) {
    add_warning_item(items, file);
  }
  return items;
}
