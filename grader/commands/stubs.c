/* forge-grade stubs */
#include "commands/commands.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"
#include "commands/options.h"
#include "course/selection.h"

#include <stdio.h>

/* Beside each week's stubs lie the hashes of what was last written there. A file with another hash
 * is someone's work. */
static const char record_name[] = ".stubs";

static bool is_someones_work(const char *present, const char *record) {
  g_autofree char *hash = present != NULL ? text_sha256(present) : NULL;
  return present != NULL && (record == NULL || strstr(record, hash) == NULL);
}

static bool update_week(const Course *course, const Week *week, bool only_check, int *stale,
                        GError **error) {
  g_autofree char *record_path = path_join(course->root, "weeks", week->name, record_name);
  g_autofree char *old_record = file_read_text(record_path, NULL);
  g_autoptr(GString) record = g_string_new(NULL);
  FOR_EACH(const char, name, week->all_files) {
    g_autofree char *path = path_join(course->root, "weeks", week->name, name);
    g_autofree char *present = file_read_text(path, NULL);
    g_autofree char *stub = course_stub(course, week, name, error);
    if (stub == NULL) {
      return false;
    }
    g_autofree char *hash = text_sha256(stub);
    g_string_append_printf(record, "%s  %s\n", hash, name);
    if (g_strcmp0(present, stub) == 0) {
      continue;
    }
    if (only_check || is_someones_work(present, old_record)) {
      printf("weeks/%s/%s %s\n", week->name, name,
             only_check ? "is not the reference's stub; run make stubs"
                        : "has been edited, so it was kept; remove it to get a new stub");
      ++*stale;
    } else if (!file_write(path, stub, -1, error)) {
      return false;
    }
  }
  return only_check || file_write(record_path, record->str, -1, error);
}

Status command_stubs(char **arguments, GError **error) {
  gboolean only_check = FALSE;
  const GOptionEntry entries[] = {
      {"check", 0, 0, G_OPTION_ARG_NONE, &only_check, "Write nothing; exit with 1 on drift", NULL},
      {0},
  };
  Usage usage = {"", "Writes the stubs in weeks/ from reference/. An edited file is kept.", 0, 0,
                 entries};
  g_auto(Options) options = {0};
  g_autoptr(Course) course = options_parse(&options, usage, arguments, error)
                                 ? course_load(options.course_folder, error)
                                 : NULL;
  g_autoptr(GPtrArray) weeks =
      course != NULL ? course_select_weeks(course, options.weeks ? options.weeks : "all", error)
                     : NULL;
  if (weeks == NULL) {
    return STATUS_BAD_INPUT;
  }
  int stale = 0;
  FOR_EACH(const Week, week, weeks) {
    if (!update_week(course, week, only_check, &stale, error)) {
      return STATUS_FAULT;
    }
  }
  return only_check && stale > 0 ? STATUS_BELOW_TARGET : STATUS_OK;
}
