#include "result/result.h"

#include "base/text.h"

static void place_clear(Place *place) {
  g_free(place->file);
  g_free(place->function);
}

void place_set(Place *place, const char *file, int line, const char *function) {
  Place old = *place;
  *place = (Place){g_strdup(file), line, function != NULL ? text_printable_name(function) : NULL};
  place_clear(&old);
}

MemoryError *memory_error_new(MemoryKind kind, const Place *place, const char *message) {
  MemoryError *error = g_new0(MemoryError, 1);
  error->kind = kind;
  error->message = text_printable(message, 1000);
  if (place != NULL) {
    place_set(&error->place, place->file, place->line, place->function);
  }
  return error;
}

void memory_error_free(MemoryError *error) {
  place_clear(&error->place);
  g_free(error->message);
  g_free(error);
}

bool memory_error_same_finding(const MemoryError *left, const MemoryError *right) {
  return left->kind == right->kind && g_strcmp0(left->place.file, right->place.file) == 0 &&
         left->place.line == right->place.line;
}

bool memory_kind_is_leak(MemoryKind kind) {
  return kind == MEMORY_LEAK || kind == MEMORY_DESCRIPTOR || kind == MEMORY_MAPPING;
}

static void file_result_free(void *data) {
  FileResult *file = data;
  g_free(file->name);
  g_free(file->path);
  g_free(file->text);
  g_free(file->message);
  g_ptr_array_unref(file->warnings);
  g_array_unref(file->unreached_lines);
  g_array_unref(file->half_taken_lines);
  g_free(file);
}

FileResult *file_result_add(GPtrArray *files, const char *name) {
  FileResult *file = g_new0(FileResult, 1);
  file->name = g_strdup(name);
  file->warnings = strings_new();
  file->unreached_lines = g_array_new(FALSE, FALSE, sizeof(int));
  file->half_taken_lines = g_array_new(FALSE, FALSE, sizeof(int));
  g_ptr_array_add(files, file);
  return file;
}

void file_result_refuse(FileResult *file, FileStatus status, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_free(file->message);
  file->message = text_printable(g_strchomp(message), 4000);
  file->status = status;
  file->line = line;
}

static void test_result_free(void *data) {
  TestResult *test = data;
  g_free(test->name);
  g_free(test->suite);
  g_free(test->hint);
  g_free(test->summary);
  place_clear(&test->place);
  g_free(test->source);
  g_free(test->assertion);
  g_free(test->output);
  g_ptr_array_unref(test->memory);
  g_clear_pointer(&test->cause, memory_error_free);
  g_free(test->uncounted);
  g_free(test);
}

GPtrArray *test_results_new(void) {
  return g_ptr_array_new_with_free_func(test_result_free);
}

TestResult *test_result_add(GPtrArray *tests, const char *name) {
  TestResult *test = g_new0(TestResult, 1);
  test->name = text_printable_name(name);
  test->suite = g_strndup(test->name, strcspn(test->name, "/"));
  test->status = TEST_FAILED;
  test->memory = g_ptr_array_new_with_free_func((GDestroyNotify)memory_error_free);
  g_ptr_array_add(tests, test);
  return test;
}

void test_results_filter(GPtrArray *tests, const char *filter) {
  for (guint i = tests->len; filter != NULL && i > 0; i--) {
    const TestResult *test = tests->pdata[i - 1];
    if (!g_pattern_match_simple(filter, test->name) && !g_str_equal(filter, test->suite)) {
      g_ptr_array_remove_index(tests, i - 1);
    }
  }
}

int test_results_count_passed(const GPtrArray *tests) {
  int count = 0;
  FOR_EACH(const TestResult, test, tests) {
    count += test->status == TEST_PASSED;
  }
  return count;
}

TestResult *test_results_find(const GPtrArray *tests, const char *name) {
  FOR_EACH(TestResult, test, tests) {
    if (g_str_equal(test->name, name)) {
      return test;
    }
  }
  return NULL;
}

static void finding_free(void *data) {
  Finding *finding = data;
  memory_error_free(finding->example);
  g_ptr_array_unref(finding->tests);
  g_free(finding);
}

static void exercise_result_free(void *data) {
  ExerciseResult *exercise = data;
  g_free(exercise->suite);
  g_free(exercise);
}

static void week_result_free(void *data) {
  WeekResult *week = data;
  g_free(week->name);
  g_free(week->title);
  g_free(week->course_checksum);
  g_free(week->memcheck);
  g_free(week->figure_unit);
  g_ptr_array_unref(week->files);
  g_ptr_array_unref(week->earlier_files);
  g_ptr_array_unref(week->tests);
  g_ptr_array_unref(week->own_tests);
  g_ptr_array_unref(week->exercises);
  g_ptr_array_unref(week->findings);
  g_free(week);
}

WeekResult *result_add_week(Result *result, int number, const char *name, const char *title) {
  WeekResult *week = g_new0(WeekResult, 1);
  week->number = number;
  week->name = g_strdup(name);
  week->title = text_printable_name(title);
  week->files = g_ptr_array_new_with_free_func(file_result_free);
  week->earlier_files = g_ptr_array_new_with_free_func(file_result_free);
  week->tests = test_results_new();
  week->own_tests = test_results_new();
  week->exercises = g_ptr_array_new_with_free_func(exercise_result_free);
  week->findings = g_ptr_array_new_with_free_func(finding_free);
  g_ptr_array_add(result->weeks, week);
  return week;
}

static FileResult *find_file(const GPtrArray *files, const char *name) {
  FOR_EACH(FileResult, file, files) {
    if (g_strcmp0(file->name, name) == 0) {
      return file;
    }
  }
  return NULL;
}

FileResult *week_result_file(const WeekResult *week, const char *name) {
  FileResult *file = find_file(week->files, name);
  return file != NULL ? file : find_file(week->earlier_files, name);
}

bool file_result_is_refused(const FileResult *file) {
  return file->status != FILE_OK && file->status != FILE_MISSING;
}

const char *file_result_refusal(const FileResult *file) {
  return file->status == FILE_COMPILE_ERROR ? "did not compile" : "was set aside";
}

bool week_result_has_refused_file(const WeekResult *week) {
  FOR_EACH(const FileResult, file, week->files) {
    if (file_result_is_refused(file)) {
      return true;
    }
  }
  return false;
}

const FileResult *week_result_file_in_the_way(const WeekResult *week, const TestResult *test) {
  const FileResult *file = week_result_file(week, test->place.file);
  return test->status == TEST_TODO && file != NULL && file_result_is_refused(file) ? file : NULL;
}

const ExerciseResult *week_result_first_unfinished(const WeekResult *week) {
  FOR_EACH(const ExerciseResult, exercise, week->exercises) {
    if (exercise->passed < exercise->tests) {
      return exercise;
    }
  }
  return NULL;
}

Result *result_new(const char *course_title) {
  Result *result = g_new0(Result, 1);
  result->course_title = text_printable_name(course_title);
  result->notes = strings_new();
  result->tools = strings_new();
  result->weeks = g_ptr_array_new_with_free_func(week_result_free);
  return result;
}

void result_free(Result *result) {
  g_free(result->course_title);
  g_ptr_array_unref(result->notes);
  g_ptr_array_unref(result->tools);
  g_ptr_array_unref(result->weeks);
  g_free(result);
}

void result_settle(Result *result, Settlement settled, const GPtrArray *reasons) {
  result->settled = settled;
  if (settled.days_late > 0) {
    strings_add_format(result->notes, "Handed in %d day%s late, which costs %g points.",
                       settled.days_late, plural((size_t)settled.days_late), settled.penalty);
  }
  if (reasons != NULL && reasons->len > 0) {
    g_autofree char *joined = strings_join(reasons, "; ");
    strings_add_format(result->notes, "The staff changed the score by %+g: %s", settled.adjustment,
                       joined);
  }
  if (settled.score != result->total.score) {
    strings_add_format(result->notes, "The raw score is %g, and the final score is %g.",
                       result->total.score, settled.score);
  }
}

double result_final_score(const Result *result) {
  return result->settled.has_score ? result->settled.score : result->total.score;
}

const char *file_status_name(FileStatus status) {
  static const char *const names[] = {"ok", "missing", "ambiguous", "compile_error", "rejected"};
  return names[status];
}

const char *test_status_name(TestStatus status) {
  static const char *const names[] = {"passed", "failed", "crashed", "timeout", "todo"};
  return names[status];
}

const char *memory_kind_name(MemoryKind kind) {
  static const char *const names[] = {"leak",           "descriptor",    "mapping",
                                      "invalid_access", "uninitialised", "unfinished"};
  return names[kind];
}
