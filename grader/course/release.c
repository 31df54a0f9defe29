#include "course/release.h"

#include "base/files.h"
#include "base/strings.h"

static bool is_secret(const char *path) {
  return g_regex_match_simple(
      "(^|/)(hidden|\\.\\.|\\.git)(/|$)|^(/|\\./|(reference|weeks|build|tests/oracle)(/|$))", path,
      G_REGEX_RAW, 0);
}

static void add_found(const Course *course, const char *start, const char *prefix,
                      GPtrArray *files) {
  g_autoptr(GPtrArray) found = folder_find(course->root, start, "");
  FOR_EACH(const char, path, found) {
    if (g_str_has_prefix(path, prefix)) {
      strings_add(files, path);
    }
  }
}

/* Returns what is wrong with the line, or NULL. */
static const char *add_line(const Course *course, const char *line, const Week *last,
                            GPtrArray *files) {
  g_autoptr(GPtrArray) words = strings_new();
  strings_add_words(words, line);
  gint64 number = 0;
  if (words->len == 0 || *(char *)words->pdata[0] == '#') {
    return NULL;
  }
  if (words->len != 2 || !g_ascii_string_to_signed(words->pdata[0], 10, 0, 99, &number, NULL)) {
    return "expected a week's number and a path";
  }
  g_autoptr(GPtrArray) found = folder_find(course->root, words->pdata[1], "");
  FOR_EACH(const char, path, found) {
    if (is_secret(path)) {
      return "this would hand out something secret";
    }
  }
  if (number <= last->number) {
    strings_add_all(files, found);
  }
  return found->len == 0 && number <= last->number ? "there is no such file or folder" : NULL;
}

static void add_week(const Course *course, const Week *week, GPtrArray *files) {
  g_autofree char *public = path_join("tests", week->name, "public");
  g_autofree char *handout = g_strdup_printf("handouts/%02d-", week->number);
  g_autofree char *demo = g_strdup_printf("starter/demos/%02d-", week->number);
  strings_add_format(files, "weeks/%s/week.ini", week->name);
  add_found(course, public, "", files);
  add_found(course, "handouts", handout, files);
  add_found(course, "starter/demos", demo, files);
}

GPtrArray *release_files(const Course *course, const Week *last, GError **error) {
  g_autofree char *path = path_join(course->root, "kit.txt");
  g_autofree char *text = file_read_saved_text(path, error);
  if (text == NULL) {
    return NULL;
  }
  g_autoptr(GPtrArray) files = strings_new();
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (int i = 0; lines[i] != NULL; i++) {
    const char *mistake = add_line(course, lines[i], last, files);
    if (mistake != NULL) {
      fail_input(error, "%s:%d: %s", path, i + 1, mistake);
      return NULL;
    }
  }
  FOR_EACH(const Week, week, course->weeks) {
    if (week->number <= last->number) {
      add_week(course, week, files);
    }
  }
  return g_steal_pointer(&files);
}
