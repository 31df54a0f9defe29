/* What grading found. The stages fill in the facts, score/ adds the points, and every report reads
 * this one value. All text in it has been made printable, except a file's `text`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  FILE_OK,
  FILE_MISSING,
  FILE_AMBIGUOUS,
  FILE_COMPILE_ERROR,
  FILE_REJECTED
} FileStatus;
typedef enum { TEST_PASSED, TEST_FAILED, TEST_CRASHED, TEST_TIMEOUT, TEST_TODO } TestStatus;
typedef enum {
  MEMORY_LEAK,
  MEMORY_DESCRIPTOR,
  MEMORY_MAPPING,
  MEMORY_INVALID_ACCESS,
  MEMORY_UNINITIALISED,
  MEMORY_UNFINISHED, /* a passing test did not get through Valgrind */
} MemoryKind;

/* A line of a student's file. `file` is its bare name, or NULL if no line is theirs. */
typedef struct {
  char *file;
  int line;
  char *function;
} Place;

typedef struct {
  char *name;
  char *path; /* where the student will find it */
  bool is_own_tests;
  bool is_borrowed; /* of an earlier week, and a borrowed object stands in for it */
  FileStatus status;
  char *text; /* NULL if it was not found */
  bool untouched;
  char *message; /* why it is not ok */
  int line;      /* of that problem, or 0 */
  GPtrArray *warnings;
  GArray *unreached_lines, *half_taken_lines; /* of int */
} FileResult;

typedef struct {
  MemoryKind kind;
  Place place;
  char *message;
} MemoryError;

typedef struct {
  char *name, *suite, *hint;
  bool hidden, voided;
  TestStatus status;
  char *summary; /* in the grader's words, so it reveals nothing of the test */
  Place place;   /* where it crashed, ran out of time or reached TODO() */

  /* What `verdict` feedback withholds of a hidden test. */
  char *source;
  int source_line;
  char *assertion, *output;

  GPtrArray *memory;  /* MemoryErrors of a passing test, which are charged */
  MemoryError *cause; /* what Valgrind says of a failing test, which is not */

  int broken_by_week; /* it fails with the student's own code for that borrowed week; or 0 */

  long assertions;
  bool from_stub;  /* an own test that the stub came with */
  char *uncounted; /* why a student's own test does not count, or NULL */
} TestResult;

/* One kind of memory error at one place, however many tests show it. */
typedef struct {
  MemoryError *example;
  GPtrArray *tests; /* their names */
  double cost;
  bool withheld; /* only tests that the student may not see show it */
} Finding;

typedef struct {
  char *suite;
  int tests, passed, not_started, with_memory_errors;
  int held_up; /* by refused files, of which this is one: */
  const FileResult *in_the_way;
  double score, max_score;
} ExerciseResult;

typedef struct {
  double score, max_score;
} Part;

typedef struct {
  int lines, lines_reached, branches, branches_taken;
  double full_lines, full_branches; /* the tops of the ramps, in percent */
  bool capped;                      /* for want of a test of the student's own */
} Coverage;

typedef struct {
  int number;
  char *name, *title, *course_checksum;
  GPtrArray *files;         /* this week's, its own tests last */
  GPtrArray *earlier_files; /* a kit builds on the student's own earlier weeks */
  GPtrArray *tests, *own_tests;
  Coverage coverage;
  char *memcheck;    /* the mode that ran, or NULL */
  double figure;     /* for the leaderboard */
  char *figure_unit; /* NULL if there is no figure */

  GPtrArray *exercises, *findings;
  double share;
  Part correctness, memory, coverage_part, total;
} WeekResult;

/* What a platform and the instructor add to the tests' word. A moment of 0 is unknown. */
typedef struct {
  gint64 submitted;
  gint64 deadline;  /* in place of course.ini's */
  gint64 extension; /* in seconds */
  double points;
  bool sets_score;
  double score;
} Terms;

/* score = raw - penalty + adjustment */
typedef struct {
  bool has_score;
  int days_late;
  double penalty, adjustment, score;
} Settlement;

typedef struct {
  char *course_title;
  const char *sandbox;
  bool quick;       /* no Valgrind and no coverage */
  bool is_estimate; /* no reference and no hidden tests */
  GPtrArray *notes;
  GPtrArray *tools; /* names and versions, in turn */
  GPtrArray *weeks;
  Part total;
  Settlement settled; /* it has a score only where Terms were applied */
} Result;

Result *result_new(const char *course_title);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

/* Applies the settlement, with notes that explain it. `reasons` are the instructor's, or NULL. */
void result_settle(Result *result, Settlement settled, const GPtrArray *reasons);

/* The score that counts: the settled one if there is one. */
double result_final_score(const Result *result);

/* Each of these belongs to the list that it is added to. */
WeekResult *result_add_week(Result *result, int number, const char *name, const char *title);
FileResult *file_result_add(GPtrArray *files, const char *name);
TestResult *test_result_add(GPtrArray *tests, const char *name);
GPtrArray *test_results_new(void);

MemoryError *memory_error_new(MemoryKind kind, const Place *place, const char *message);
void memory_error_free(MemoryError *error);
bool memory_error_same_finding(const MemoryError *left, const MemoryError *right);
bool memory_kind_is_leak(MemoryKind kind);

void place_set(Place *place, const char *file, int line, const char *function);

/* Sets a file aside, so that its stub is graded in its place. */
void file_result_refuse(FileResult *file, FileStatus status, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Whether the file is there but cannot be graded; and why, as in "did not compile". */
bool file_result_is_refused(const FileResult *file);
const char *file_result_refusal(const FileResult *file);

/* Searches earlier weeks' files too. NULL if the name is no student's file. */
FileResult *week_result_file(const WeekResult *week, const char *name);
/* Whether one of the week's files is there but cannot be graded. */
bool week_result_has_refused_file(const WeekResult *week);
/* The refused file in whose stub the test stopped, or NULL. */
const FileResult *week_result_file_in_the_way(const WeekResult *week, const TestResult *test);

/* NULL if every test passes. */
const ExerciseResult *week_result_first_unfinished(const WeekResult *week);

TestResult *test_results_find(const GPtrArray *tests, const char *name);
int test_results_count_passed(const GPtrArray *tests);

/* Keeps those whose suite is `filter`, or whose name fits it as a pattern. NULL keeps all. */
void test_results_filter(GPtrArray *tests, const char *filter);

/* The words that the JSON report uses. */
const char *file_status_name(FileStatus status);
const char *test_status_name(TestStatus status);
const char *memory_kind_name(MemoryKind kind);
