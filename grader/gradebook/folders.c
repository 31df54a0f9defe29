#include "gradebook/folders.h"

#include "base/files.h"
#include "base/store.h"
#include "base/strings.h"
#include "base/text.h"
#include "report/report.h"

#include <unistd.h>

enum { LONGEST_NAME = 100, HASH_DIGITS = 10 };

char *folder_name_for(const char *id) {
  g_autofree char *ascii = g_str_to_ascii(id, "C");
  g_autofree char *name = g_strndup(ascii, LONGEST_NAME);
  for (char *at = name; *at != '\0'; at++) {
    bool is_inside = at > name && at[1] != '\0';
    *at = g_ascii_isalnum(*at) || (is_inside && strchr(".-@~", *at) != NULL) ? *at : '_';
  }
  g_autofree char *hash = text_sha256(id);
  return g_str_equal(name, id) ? g_strdup(id) : g_strdup_printf("%s+%.*s", name, HASH_DIGITS, hash);
}

static bool write_report(const char *folder, const char *name, const Result *result,
                         ReportWriter write, GError **error) {
  g_autofree char *path = path_join(folder, name);
  g_autoptr(GString) text = g_string_new(NULL);
  write(result, (Style){0}, text);
  return store_text(path, text->str, error);
}

static bool keep_files(const char *folder, const WeekResult *week, GError **error) {
  FOR_EACH(const FileResult, file, week->files) {
    g_autofree char *path = path_join(folder, "files", "weeks", week->name, file->name);
    if (file->text == NULL) {
      unlink(path);
    } else if (!store_text(path, file->text, error)) {
      return false;
    }
  }
  return true;
}

bool folder_write(const Gradebook *book, const Grade *grade, Result *result, GError **error) {
  g_autofree char *folder = path_join(book->out, "students", grade->folder);
  guint shared_notes = result->notes->len;
  result_settle(result, grade->settled, grade->student->told);
  bool done = write_report(folder, "result.json", result, report_json, error) &&
              write_report(folder, "report.html", result, report_html, error);
  /* The next member of the group must not read this one's reasons. */
  g_ptr_array_set_size(result->notes, (int)shared_notes);
  FOR_EACH(const WeekResult, week, result->weeks) {
    done = done && keep_files(folder, week, error);
  }
  return done;
}

void folders_sweep(const Gradebook *book) {
  g_autoptr(GHashTable) current = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH(const Grade, grade, book->grades) {
    if (grade->standing == STANDING_GRADED) {
      g_hash_table_add(current, grade->folder);
    }
  }
  g_autofree char *students = path_join(book->out, "students");
  g_autoptr(GPtrArray) names = folder_list(students);
  FOR_EACH(const char, name, names) {
    g_autofree char *folder = path_join(students, name);
    g_autofree char *result = path_join(folder, "result.json");
    if (!g_hash_table_contains(current, name) && is_file(result)) {
      folder_remove(folder);
    }
  }
}
