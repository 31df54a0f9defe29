#include "pipeline/job.h"

#include "base/parallel.h"
#include "base/text.h"
#include "score/score.h"
#include "score/withhold.h"
#include "stages/link.h"
#include "stages/tests.h"
#include "toolchain/roster.h"

const char *const memcheck_mode_names[] = {"fast", "plain", NULL};

/* A filter without a slash or a wildcard names a suite. */
static bool filter_takes(const char *filter, const TestResult *test) {
  return filter == NULL || g_pattern_match_simple(filter, test->name) ||
         g_str_equal(filter, test->suite);
}

static void apply_filter(const char *filter, GPtrArray *tests) {
  for (guint i = tests->len; i > 0; i--) {
    if (!filter_takes(filter, tests->pdata[i - 1])) {
      g_ptr_array_remove_index(tests, i - 1);
    }
  }
}

static void take_file(Job *job, const Submission *submission, const Week *week, const char *name) {
  bool is_earlier = week != job->parts->week;
  GPtrArray *files = is_earlier ? job->result->earlier_files : job->result->files;
  FileResult *file = submission_take(submission, week, name, files);
  if (file->status != FILE_OK || file->untouched) {
    return;
  }
  if (!file->is_own_tests) {
    g_ptr_array_add(job->objects, student_object_new(file, week, false));
  } else if (job->request->filter == NULL) {
    job->own_tests = student_object_new(file, week, false);
  }
}

static void take_files(Job *job, const Submission *submission) {
  const Week *graded = job->parts->week;
  FOR_EACH(const char, name, graded->all_files) {
    take_file(job, submission, graded, name);
  }
  FOR_EACH(const Week, week, job->course->weeks) {
    for (guint i = 0;
         !job->course->has_reference && week->number < graded->number && i < week->files->len;
         i++) {
      take_file(job, submission, week, week->files->pdata[i]);
    }
  }
}

static bool build_all(const Job *job, GError **error) {
  /* Tests take longest to compile, so they go first. */
  g_autoptr(GPtrArray) objects = g_ptr_array_new();
  if (job->own_tests != NULL) {
    g_ptr_array_add(objects, job->own_tests);
  }
  g_ptr_array_extend(objects, job->objects, NULL, NULL);
  Program program = {VERDICT_PROGRAM, RUNNER_CRITERION, job->parts->all_suites, job->objects};
  return job_build(job, objects, error) && stage_link(job->parts, program, error);
}

typedef struct {
  bool (*run)(Job *job, GError **error);
} Step;

static bool run_step(void *item, void *job, GError **error) {
  const Step *step = item;
  return step->run(job, error);
}

static bool run_slow_steps(Job *job, GError **error) {
  Step coverage = {job_prepare_coverage};
  Step memory = {job_check_memory};
  g_autoptr(GPtrArray) steps = g_ptr_array_new();
  g_ptr_array_add(steps, &coverage);
  g_ptr_array_add(steps, &memory);
  return parallel_each(steps, run_step, job, error) && job_measure_coverage(job, error);
}

static bool run_stages(Job *job, const Submission *submission, GError **error) {
  take_files(job, submission);
  return build_all(job, error) && stage_tests(job->parts, VERDICT_PROGRAM, job->result, error) &&
         (job->request->quick ? job_run_own_tests(job, error) : run_slow_steps(job, error));
}

static bool grade_week(const Toolchain *toolchain, const Request *request,
                       const Submission *submission, const Week *week, Result *result,
                       GError **error) {
  const Course *course = toolchain->course;
  WeekResult *graded = result_add_week(result, week->number, week->name, week->title);
  graded->course_checksum = course_checksum(course, week, error);
  g_autoptr(Parts) parts =
      graded->course_checksum != NULL ? parts_prepare(toolchain, week, error) : NULL;
  if (parts == NULL || !roster_list(parts, graded->tests, error)) {
    return false;
  }
  apply_filter(request->filter, graded->tests);
  if (graded->tests->len == 0) {
    g_ptr_array_remove(result->weeks, graded);
    return true;
  }
  g_autoptr(GPtrArray) objects = student_objects_new();
  g_autoptr(GPtrArray) instrumented = student_objects_new();
  Job job = {request, course, parts, graded, objects, NULL, instrumented, RUNNER_CRITERION};
  bool done = run_stages(&job, submission, error);
  g_clear_pointer(&job.own_tests, student_object_free);
  if (done) {
    score_week(course, week, request->quick, graded);
    withhold_hidden(graded, request->instructor ? HIDDEN_FULL : course->hidden_feedback);
  }
  return done;
}

/* The weeks that have been started; failing that, the first that is there at all. */
static GPtrArray *default_weeks(const Course *course, const Submission *submission) {
  GPtrArray *weeks = g_ptr_array_new();
  Week *first_held = NULL;
  FOR_EACH(Week, week, course->weeks) {
    if (submission_has_started(submission, week)) {
      g_ptr_array_add(weeks, week);
    }
    if (first_held == NULL && submission_holds(submission, week)) {
      first_held = week;
    }
  }
  if (weeks->len == 0) {
    g_ptr_array_add(weeks, first_held != NULL ? first_held : course->weeks->pdata[0]);
  }
  return weeks;
}

static void note_wrong_week(const Course *course, const Submission *submission,
                            const GPtrArray *weeks, GPtrArray *notes) {
  FOR_EACH(const Week, week, weeks) {
    if (submission_holds(submission, week)) {
      return;
    }
  }
  FOR_EACH(const Week, week, course->weeks) {
    if (submission_holds(submission, week)) {
      strings_add_format(notes, "The submission holds files of week %d. Is it the right one?",
                         week->number);
      return;
    }
  }
}

static void record_tools(const Toolchain *toolchain, Result *result) {
  const char *const tools[][2] = {{"compiler", toolchain->compiler_version},
                                  {"valgrind", toolchain->valgrind_version},
                                  {"lcov", toolchain->lcov_version},
                                  {"criterion", toolchain->criterion_version}};
  for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
    if (tools[i][1] != NULL) {
      strings_add(result->tools, tools[i][0]);
      g_ptr_array_add(result->tools, text_printable_name(tools[i][1]));
    }
  }
}

static bool grade_weeks(const Course *course, const Request *request, const Submission *submission,
                        const GPtrArray *weeks, Result *result, GError **error) {
  g_autoptr(Toolchain) toolchain =
      toolchain_open(course, request->sandbox, !request->no_cache, error);
  if (toolchain == NULL || (!request->quick && !toolchain_find_analysers(toolchain, error))) {
    return false;
  }
  result->sandbox = sandbox_name(toolchain->sandbox);
  record_tools(toolchain, result);
  FOR_EACH(const Week, week, weeks) {
    if (!grade_week(toolchain, request, submission, week, result, error)) {
      return false;
    }
  }
  return result->weeks->len > 0 ||
         fail_input(error, "no test matches '%s'; name a suite, or a test as suite/name",
                    request->filter);
}

Result *pipeline_grade(const Course *course, const Request *request, GError **error) {
  g_autoptr(Result) result = result_new(course->title);
  result->quick = request->quick;
  result->is_estimate = !course->has_reference;
  g_autoptr(Submission) submission =
      submission_read(course, request->submission, result->notes, error);
  if (submission == NULL) {
    return NULL;
  }
  g_autoptr(GPtrArray) weeks = request->weeks != NULL
                                   ? course_select_weeks(course, request->weeks, error)
                                   : default_weeks(course, submission);
  if (weeks == NULL || !grade_weeks(course, request, submission, weeks, result, error)) {
    return NULL;
  }
  note_wrong_week(course, submission, weeks, result->notes);
  score_total(result);
  return g_steal_pointer(&result);
}
