/* forge-grade kit --out DIR. A kit is made from a list of what may go in, never by leaving things
 * out of the course. */
#include "commands/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "commands/options.h"

#include <stdio.h>

static const char *const for_every_week[] = {
    "course.ini",       ".clang-format",      "starter/include",      "starter/src",
    "starter/demos.mk", "starter/student.mk", "starter/demos/shared", "tests/support",
    "grader",           "tools/embed",        "tools/setup",
};

typedef struct {
  const Course *course;
  const char *out;
} Kit;

/* Copies the files at or below `start` whose paths begin with `prefix`, less `dropped` bytes of
 * each path. */
static bool copy_files(const Kit *kit, const char *start, const char *prefix, size_t dropped,
                       GError **error) {
  g_autoptr(GPtrArray) files = folder_find(kit->course->root, start, "");
  FOR_EACH(const char, file, files) {
    g_autofree char *from = path_join(kit->course->root, file);
    g_autofree char *to = path_join(kit->out, file + dropped);
    if (g_str_has_prefix(file, prefix) && !file_copy(from, to, error)) {
      return false;
    }
  }
  return true;
}

static bool write_stubs(const Kit *kit, const Week *week, GError **error) {
  FOR_EACH(const char, name, week->all_files) {
    g_autofree char *stub = course_stub(kit->course, week, name, error);
    g_autofree char *spare = path_join(kit->out, "starter/stubs", week->name, name);
    g_autofree char *theirs = path_join(kit->out, "weeks", week->name, name);
    if (stub == NULL || !file_write(spare, stub, -1, error) ||
        (!g_file_test(theirs, G_FILE_TEST_EXISTS) && !file_write(theirs, stub, -1, error))) {
      return false;
    }
  }
  return true;
}

static bool add_week(const Kit *kit, const Week *week, GError **error) {
  g_autofree char *ini = path_join("weeks", week->name, "week.ini");
  g_autofree char *public = path_join("tests", week->name, "public");
  g_autofree char *handout = g_strdup_printf("handouts/%02d-", week->number);
  g_autofree char *demo = g_strdup_printf("starter/demos/%02d-", week->number);
  return copy_files(kit, ini, "", 0, error) && copy_files(kit, public, "", 0, error) &&
         copy_files(kit, "handouts", handout, 0, error) &&
         copy_files(kit, "starter/demos", demo, 0, error) && write_stubs(kit, week, error);
}

/* Writing into a course would hand out its reference along with the kit. */
static bool check_destination(const char *out, GError **error) {
  g_autofree char *reference = path_join(out, "reference");
  g_autofree char *stubs = path_join(out, "starter/stubs");
  g_autoptr(GPtrArray) names = folder_list(out);
  bool is_fresh = names->len == 0 || (names->len == 1 && strings_contain(names, ".git"));
  return (!is_file(out) && !is_folder(reference) && (is_fresh || is_folder(stubs))) ||
         fail_input(error, "%s is neither an empty folder nor an earlier kit", out);
}

static bool write_kit(const Kit *kit, const Week *last, GError **error) {
  bool done = check_destination(kit->out, error);
  FOR_EACH(const Week, week, kit->course->weeks) {
    done = done && (week->number > last->number || add_week(kit, week, error));
  }
  for (size_t i = 0; i < G_N_ELEMENTS(for_every_week); i++) {
    done = done && copy_files(kit, for_every_week[i], "", 0, error);
  }
  return done && copy_files(kit, "starter/kit", "", strlen("starter/kit/"), error);
}

Status command_kit(char **arguments, GError **error) {
  g_autofree char *out = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "A new folder, or an earlier kit", "DIR"},
      {0},
  };
  Usage usage = {"", "Writes the students' repository, with every week up to the last of --week.",
                 0, 0, entries};
  g_auto(Options) options = {0};
  if (!options_parse(&options, usage, arguments, error)) {
    return STATUS_BAD_INPUT;
  }
  if (out == NULL || out[0] == '\0' || options.weeks == NULL) {
    fail_input(error, "a kit needs its weeks and its folder, as in --week 1-3 --out DIR");
    return STATUS_BAD_INPUT;
  }
  g_autoptr(Course) course = course_load(options.course_folder, error);
  g_autoptr(GPtrArray) weeks =
      course != NULL ? course_select_weeks(course, options.weeks, error) : NULL;
  const Week *last = weeks != NULL ? weeks->pdata[weeks->len - 1] : NULL;
  if (last == NULL || !write_kit(&(Kit){course, out}, last, error)) {
    return STATUS_FAULT;
  }
  printf("The kit up to week %d is in %s.\n", last->number, out);
  return STATUS_OK;
}
