#include "cohort/metadata.h"

#include "base/moment.h"

#include <jansson.h>

static gint64 due_date(const json_t *owner) {
  const char *text =
      json_string_value(json_object_get(json_object_get(owner, "assignment"), "due_date"));
  gint64 moment = 0;
  if (text == NULL || !moment_parse(text, NULL, MOMENT_LATEST, &moment, NULL)) {
    return 0;
  }
  /* As with course.ini's deadlines, the whole last minute is in time. */
  return moment - moment % MINUTE + MINUTE - 1;
}

bool metadata_read(const char *path, Terms *terms, GError **error) {
  json_error_t problem;
  json_auto_t *root = json_load_file(path, JSON_ALLOW_NUL, &problem);
  const char *created = json_string_value(json_object_get(root, "created_at"));
  if (created == NULL) {
    return fail_input(error, "%s: %s", path,
                      root == NULL ? problem.text : "there is no created_at");
  }
  terms->deadline = due_date(root);
  const json_t *users = json_object_get(root, "users");
  for (size_t i = 0; i < json_array_size(users); i++) {
    gint64 own = due_date(json_array_get(users, i));
    terms->deadline = MAX(terms->deadline, own);
  }
  return moment_parse(created, NULL, MOMENT_EARLIEST, &terms->submitted, error);
}
