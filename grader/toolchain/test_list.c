#include "toolchain/test_list.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"
#include "toolchain/events.h"
#include "toolchain/program.h"

static char *ask_program(const Parts *parts, GError **error) {
  g_autoptr(Outcome) linked = program_link(parts, "lister", RUNNER_FORK, parts->all_suites, error);
  if (linked == NULL) {
    return NULL;
  }
  if (!linked->succeeded) {
    fail_fault(error, "the tests of %s do not link:\n%s", parts->week->name, linked->errors->str);
    return NULL;
  }
  g_autoptr(GPtrArray) words = strings_new();
  strings_add(words, "./lister");
  return box_output(parts->box, words, error);
}

static char *listing(const Parts *parts, GError **error) {
  g_autofree char *ingredients = strings_join(parts->ingredients, " ");
  g_autofree char *path = toolchain_cache_path(parts->toolchain, ingredients);
  g_autofree char *text = file_read_text(path, NULL);
  if (text != NULL) {
    return g_steal_pointer(&text);
  }
  text = ask_program(parts, error);
  return text != NULL && file_write(path, text, -1, error) ? g_steal_pointer(&text) : NULL;
}

static int compare_tests(const void *left_item, const void *right_item, void *week) {
  const TestResult *left = *(TestResult *const *)left_item;
  const TestResult *right = *(TestResult *const *)right_item;
  int order = week_exercise_index(week, left->suite) - week_exercise_index(week, right->suite);
  order = order != 0 ? order : left->hidden - right->hidden;
  order = order != 0 ? order : strcmp(left->source, right->source);
  return order != 0 ? order : left->source_line - right->source_line;
}

static bool add_test(const Week *week, const Observation *listed, GPtrArray *tests,
                     GError **error) {
  /* A pointer to each of two tests with one name leads to the first, so both list the same. */
  if (test_results_find(tests, listed->name) != NULL) {
    return fail_input(error, "%s:%d: another test is also called %s", listed->file, listed->line,
                      listed->name);
  }
  g_autofree char *public = g_strdup_printf("tests/%s/public/", week->name);
  TestResult *test = test_result_add(tests, listed->name);
  test->source = text_printable_name(listed->file);
  test->source_line = listed->line;
  test->hint = listed->text[0] != '\0' ? text_printable(listed->text, 1000) : NULL;
  test->hidden = !g_str_has_prefix(listed->file, public);
  test->voided = strings_contain(week->void_tests, test->name);
  return week_exercise_index(week, test->suite) >= 0 ||
         week_refuse(week, "points", NULL, error, "the suite %s, in %s, has no points", test->suite,
                     test->source);
}

static bool has_counted_test(const GPtrArray *tests, const char *suite) {
  FOR_EACH(const TestResult, test, tests) {
    if (!test->voided && g_str_equal(test->suite, suite)) {
      return true;
    }
  }
  return false;
}

static bool check_week_ini(const Parts *parts, const GPtrArray *tests, GError **error) {
  const Week *week = parts->week;
  FOR_EACH(const Exercise, exercise, week->exercises) {
    if (!has_counted_test(tests, exercise->suite)) {
      return week_refuse(week, "points", exercise->suite, error,
                         "%s has points, but tests/%s has no such suite, or all of it is void",
                         exercise->suite, week->name);
    }
  }
  /* A kit lacks the hidden tests, which may be the void ones. */
  FOR_EACH(const char, name, week->void_tests) {
    if (parts->toolchain->course->has_secrets && test_results_find(tests, name) == NULL) {
      return week_refuse(week, "tests", "void", error, "there is no test called %s", name);
    }
  }
  return true;
}

bool test_list_read(const Parts *parts, GPtrArray *tests, GError **error) {
  g_autofree char *text = listing(parts, error);
  if (text == NULL) {
    return false;
  }
  g_autoptr(Events) events = events_parse(text);
  FOR_EACH(const Observation, listed, events->tests) {
    if (!add_test(parts->week, listed, tests, error)) {
      return false;
    }
  }
  g_ptr_array_sort_with_data(tests, compare_tests, (void *)parts->week);
  return check_week_ini(parts, tests, error);
}
