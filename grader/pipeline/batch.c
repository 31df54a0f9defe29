#include "pipeline/batch.h"

#include "base/files.h"
#include "base/store.h"
#include "base/strings.h"
#include "base/text.h"
#include "course/checksum.h"
#include "pipeline/session.h"
#include "result/facts.h"
#include "score/score.h"
#include "toolchain/test_list.h"

struct Batch {
  const Course *course;
  const Request *request;
  const GPtrArray *weeks;
  char *cache;
  GPtrArray *checksums, *run_keys; /* one of each for a week */
  Toolchain *first;
  GAsyncQueue *idle; /* Toolchains. No two submissions share a sandbox's user at one time. */
  GMutex storing;
};

static Toolchain *open_toolchain(const Batch *batch, SandboxKind kind, GError **error) {
  g_autoptr(Toolchain) toolchain =
      toolchain_open(batch->course, kind, !batch->request->no_cache, error);
  return toolchain != NULL && toolchain_find_analysers(toolchain, error)
             ? g_steal_pointer(&toolchain)
             : NULL;
}

static char *describe_machinery(const Batch *batch, GError **error) {
  g_autoptr(Result) result = result_new("");
  session_record_tools(&(Session){.toolchain = batch->first, .result = result});
  g_autofree char *tools = strings_join(result->tools, "\n");
  g_autofree char *grader = file_sha256("/proc/self/exe", error);
  return grader == NULL ? NULL
                        : g_strjoin("\n", grader, tools, result->sandbox,
                                    memcheck_mode_names[batch->request->memcheck], NULL);
}

static bool prepare_week(Batch *batch, const Week *week, const char *machinery, GError **error) {
  g_autofree char *checksum = course_checksum(batch->course, week, error);
  g_autofree char *run = checksum != NULL ? course_run_checksum(batch->course, week, error) : NULL;
  g_autoptr(Parts) parts = run != NULL ? parts_prepare(batch->first, week, error) : NULL;
  g_autoptr(GPtrArray) tests = test_results_new();
  if (parts == NULL || !test_list_read(parts, tests, error)) {
    return false;
  }
  strings_add(batch->checksums, checksum);
  strings_add_format(batch->run_keys, "%s\n%s\n", machinery, run);
  return true;
}

Batch *batch_open(const Course *course, const Request *request, const GPtrArray *weeks,
                  const char *cache, GError **error) {
  /* Reading a submission needs every week's stubs, and a fault in one is not the student's. */
  if (!course_check_stubs(course, error)) {
    return NULL;
  }
  g_autoptr(Batch) batch = g_new(Batch, 1);
  *batch = (Batch){course,
                   request,
                   weeks,
                   g_strdup(cache),
                   strings_new(),
                   strings_new(),
                   .idle = g_async_queue_new_full((GDestroyNotify)toolchain_free)};
  g_mutex_init(&batch->storing);
  batch->first = open_toolchain(batch, request->sandbox, error);
  if (batch->first == NULL) {
    return NULL;
  }
  g_async_queue_push(batch->idle, batch->first);
  g_autofree char *machinery = describe_machinery(batch, error);
  bool ready = machinery != NULL;
  FOR_EACH(const Week, week, weeks) {
    ready = ready && prepare_week(batch, week, machinery, error);
  }
  return ready ? g_steal_pointer(&batch) : NULL;
}

void batch_free(Batch *batch) {
  g_free(batch->cache);
  g_ptr_array_unref(batch->checksums);
  g_ptr_array_unref(batch->run_keys);
  g_async_queue_unref(batch->idle);
  g_mutex_clear(&batch->storing);
  g_free(batch);
}

const Sandbox *batch_sandbox(const Batch *batch) {
  return batch->first->sandbox;
}

static WeekResult *add_week(const Batch *batch, guint index, Result *result) {
  const Week *week = batch->weeks->pdata[index];
  WeekResult *graded = result_add_week(result, week->number, week->name, week->title);
  graded->course_checksum = g_strdup(batch->checksums->pdata[index]);
  return graded;
}

static char *stored_path(const Batch *batch, guint index, const Submission *submission) {
  const Week *week = batch->weeks->pdata[index];
  g_autoptr(Result) scratch = result_new("");
  WeekResult *taken = add_week(batch, index, scratch);
  FOR_EACH(const char, name, week->all_files) {
    submission_take(submission, week, name, taken->files);
  }
  taken->review = submission_doubt(submission, week);
  g_autofree char *key = facts_save(taken);
  text_set(&key, "%s%s", (char *)batch->run_keys->pdata[index], key);
  g_autofree char *hash = text_sha256(key);
  return path_join(batch->cache, "results", hash);
}

static bool recall(const char *path, WeekResult *graded) {
  g_autofree char *text = file_read_text(path, NULL);
  return text != NULL && facts_load(text, graded);
}

/* Of two equal submissions that ran side by side, the first to finish speaks for both. */
static bool store_unless_there(Batch *batch, const char *path, const WeekResult *graded,
                               GError **error) {
  g_autoptr(Result) scratch = result_new("");
  g_autofree char *facts = facts_save(graded);
  g_mutex_lock(&batch->storing);
  bool done = recall(path, add_week(batch, 0, scratch)) || store_text(path, facts, error);
  g_mutex_unlock(&batch->storing);
  return done;
}

static bool run_and_store(Batch *batch, guint index, Submission *submission, const char *path,
                          GError **error) {
  Toolchain *toolchain = g_async_queue_try_pop(batch->idle);
  if (toolchain == NULL) {
    toolchain = open_toolchain(batch, sandbox_kind(batch->first->sandbox), error);
  }
  if (toolchain == NULL) {
    return false;
  }
  g_autoptr(Result) scratch = result_new("");
  WeekResult *graded = add_week(batch, index, scratch);
  Session session = {batch->course, batch->request, submission, toolchain, scratch};
  bool done = run_week(&session, batch->weeks->pdata[index], graded, error);
  g_async_queue_push(batch->idle, toolchain);
  return done && store_unless_there(batch, path, graded, error);
}

/* Even a new result is read back, so a rerun cannot differ from the first run. */
static bool grade_one_week(Batch *batch, guint index, const Session *session, BatchMode mode,
                           GError **error) {
  const Week *week = batch->weeks->pdata[index];
  g_autofree char *path = stored_path(batch, index, session->submission);
  WeekResult *graded = add_week(batch, index, session->result);
  bool is_known =
      recall(path, graded) ||
      (mode == BATCH_RUN && run_and_store(batch, index, session->submission, path, error) &&
       (recall(path, graded) || fail_fault(error, "cannot read %s back", path)));
  if (!is_known) {
    return false;
  }
  FOR_EACH(TestResult, test, graded->tests) {
    test->voided = strings_contain(week->void_tests, test->name);
  }
  score_week(batch->course, week, false, graded);
  return true;
}

Result *batch_grade(Batch *batch, const GPtrArray *paths, const GPtrArray *names, BatchMode mode,
                    GError **error) {
  g_autoptr(Result) result = result_new(batch->course->title);
  g_autoptr(Submission) submission =
      submission_read_pieces(batch->course, paths, names, result->notes, error);
  Session session = {batch->course, batch->request, submission, batch->first, result};
  bool done = submission != NULL;
  for (guint i = 0; done && i < batch->weeks->len; i++) {
    done = grade_one_week(batch, i, &session, mode, error);
  }
  if (!done) {
    return NULL;
  }
  session_record_tools(&session);
  session_add_notes(&session, batch->weeks);
  score_total(result);
  return g_steal_pointer(&result);
}
