/* Takes the student's files through compile, policy and admission, or finds them in the cache. */
#include "pipeline/job.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "stages/compile.h"
#include "stages/link.h"
#include "stages/policy.h"

/* A real grade always starts from the source. */
static bool may_cache(const Job *job, const StudentObject *object) {
  return object->kind == BUILD_GRADED && (job->request->quick || !job->course->has_secrets);
}

static char *cache_stem(const Job *job, const StudentObject *object) {
  g_autofree char *key =
      g_strjoin("\n", job->result->course_checksum, object->file->path, object->file->text, NULL);
  return toolchain_cache_path(job->parts->toolchain, key);
}

/* The warnings are stored last, so they vouch for the object. */
static bool recall(const Job *job, StudentObject *object, const char *stem) {
  g_autofree char *compiled = g_strconcat(stem, ".o", NULL);
  g_autofree char *warnings = file_read_text(stem, NULL);
  object->good = warnings != NULL && box_copy_in(job->parts->box, object->name, compiled, NULL);
  g_auto(GStrv) lines = g_strsplit(object->good ? warnings : "", "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    strings_add(object->file->warnings, *line);
  }
  return object->good;
}

static bool remember(const StudentObject *object, const char *stem, GError **error) {
  g_autofree char *made = path_join(object->box->path, object->name);
  g_autofree char *compiled = g_strconcat(stem, ".o", NULL);
  g_autofree char *warnings = strings_join(object->file->warnings, "\n");
  return file_copy(made, compiled, error) && file_write(stem, warnings, -1, error);
}

static bool build_one(void *item, void *context, GError **error) {
  StudentObject *object = item;
  const Job *job = context;
  g_autofree char *stem = may_cache(job, object) ? cache_stem(job, object) : NULL;
  if (stem != NULL && recall(job, object, stem)) {
    return true;
  }
  if (!stage_compile(job->parts->toolchain, object, error)) {
    return false;
  }
  if (object->good) {
    stage_policy(job->parts, object);
  }
  return !object->good || (stage_admit(job->parts, object, error) &&
                           (stem == NULL || remember(object, stem, error)));
}

bool job_build(const Job *job, const GPtrArray *objects, GError **error) {
  return parallel_each(objects, build_one, (void *)job, error);
}
