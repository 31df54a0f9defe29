/* forge-grade kit --week W --out DIR [--borrow W] */
#include "commands/commands.h"

#include "base/files.h"
#include "base/strings.h"
#include "commands/options.h"
#include "course/borrowed.h"
#include "course/release.h"
#include "course/selection.h"
#include "toolchain/lend.h"

#include <errno.h>
#include <stdio.h>

/* What lies here goes to the top of the kit. */
static const char top_files[] = "starter/kit/";

/* A file that has not changed keeps its time, so that make rebuilds nothing for it. */
static bool update_file(const Course *course, const char *file, const char *out, GError **error) {
  g_autofree char *from = path_join(course->root, file);
  g_autofree char *to =
      path_join(out, file + (g_str_has_prefix(file, top_files) ? strlen(top_files) : 0));
  g_autoptr(GBytes) new = file_read_untrusted(from, G_MAXINT, error);
  g_autoptr(GBytes) old = file_read_untrusted(to, G_MAXINT, NULL);
  return new != NULL && ((old != NULL && g_bytes_equal(old, new)) || file_copy(from, to, error));
}

static bool write_stubs(const Course *course, const Week *week, const char *out, GError **error) {
  FOR_EACH(const char, name, week->all_files) {
    g_autofree char *stub = course_stub(course, week, name, error);
    g_autofree char *spare = path_join(out, "starter/stubs", week->name, name);
    g_autofree char *theirs = path_join(out, "weeks", week->name, name);
    if (stub == NULL || !file_write(spare, stub, -1, error) ||
        (!g_file_test(theirs, G_FILE_TEST_EXISTS) && !file_write(theirs, stub, -1, error))) {
      return false;
    }
  }
  return true;
}

/* Every source in grader/ is compiled, so one that an older grader left would break the build. */
static bool retire_old_grader_files(const Course *course, const char *out, GError **error) {
  g_autofree char *grader = path_join(course->root, "grader");
  g_autoptr(GPtrArray) files = is_folder(grader) ? folder_find(out, "grader", "") : strings_new();
  FOR_EACH(const char, file, files) {
    g_autofree char *original = path_join(course->root, file);
    g_autofree char *old = path_join(out, file);
    g_autofree char *retired = path_join(out, "build/retired", file);
    if (is_file(original)) {
      continue;
    }
    if (!file_copy(old, retired, error)) {
      return false;
    }
    if (remove(old) != 0) {
      return fail_fault(error, "cannot remove %s: %s", old, g_strerror(errno));
    }
    printf("%s is no longer part of the grader, so it is now %s.\n", old, retired);
  }
  return true;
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

static bool write_kit(const Course *course, const Week *last, const char *out, GError **error) {
  g_autoptr(GPtrArray) files =
      check_destination(out, error) ? release_files(course, last, error) : NULL;
  bool done = files != NULL;
  FOR_EACH(const Week, week, course->weeks) {
    done = done && (week->number > last->number || write_stubs(course, week, out, error));
  }
  for (guint i = 0; done && i < files->len; i++) {
    done = update_file(course, files->pdata[i], out, error);
  }
  return done && retire_old_grader_files(course, out, error);
}

static bool lend_weeks(const Course *course, const GPtrArray *weeks, const char *out,
                       GError **error) {
  bool done = true;
  for (const char *const *architecture = borrowed_architectures; *architecture != NULL;
       architecture++) {
    g_autofree char *compiler = lend_compiler(course, *architecture);
    if (compiler == NULL) {
      printf("Students on %s get no borrowed weeks: install %s-linux-gnu-gcc and its C library "
             "(Debian: crossbuild-essential-%s), then make the kit again.\n",
             *architecture, *architecture,
             g_str_equal(*architecture, "aarch64") ? "arm64" : "amd64");
    }
    for (guint i = 0; compiler != NULL && i < weeks->len; i++) {
      done = done && lend_week(course, weeks->pdata[i], *architecture, out, error);
    }
  }
  return done;
}

static const Week *last_of(const GPtrArray *weeks) {
  return weeks->pdata[weeks->len - 1];
}

static bool make_kit(const Course *course, const char *released, const char *borrow,
                     const char *out, GError **error) {
  g_autoptr(GPtrArray) weeks = course_select_weeks(course, released, error);
  g_autoptr(GPtrArray) lent =
      weeks != NULL && borrow != NULL ? course_select_weeks(course, borrow, error) : NULL;
  if (weeks == NULL || (borrow != NULL && lent == NULL)) {
    return false;
  }
  if (!course->has_reference) {
    return fail_input(error, "a kit is made from the full course, and this is a kit");
  }
  if (lent != NULL && last_of(lent)->number >= last_of(weeks)->number) {
    return fail_input(error, "only weeks before the last one released can be borrowed");
  }
  if (!write_kit(course, last_of(weeks), out, error) ||
      (lent != NULL && !lend_weeks(course, lent, out, error))) {
    return false;
  }
  printf("The kit up to week %d is in %s.\n", last_of(weeks)->number, out);
  return true;
}

Status command_kit(char **arguments, GError **error) {
  g_autofree char *out = NULL;
  g_autofree char *borrow = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "A new folder, or an earlier kit", "DIR"},
      {"borrow", 0, 0, G_OPTION_ARG_STRING, &borrow, "Add these weeks as compiled objects", "W"},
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
  return course != NULL && make_kit(course, options.weeks, borrow, out, error) ? STATUS_OK
                                                                               : STATUS_FAULT;
}
