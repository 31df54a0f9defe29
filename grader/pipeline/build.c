/* Takes the student's files through compile, policy and admission. */
#include "pipeline/job.h"

#include "base/parallel.h"
#include "stages/compile.h"
#include "stages/link.h"
#include "stages/policy.h"

static bool build_one(void *item, void *context, GError **error) {
  StudentObject *object = item;
  const Parts *parts = context;
  if (!stage_compile(parts->toolchain, object, error)) {
    return false;
  }
  if (student_object_is_good(object)) {
    stage_policy(parts, object);
  }
  return !student_object_is_good(object) || stage_admit(parts, object, error);
}

bool job_build(const Job *job, const GPtrArray *objects, GError **error) {
  return parallel_each(objects, build_one, (void *)job->parts, error);
}
