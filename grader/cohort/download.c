#include "cohort/download.h"

#include "base/archives.h"
#include "base/files.h"
#include "base/strings.h"
#include "cohort/shapes.h"
#include "cohort/unpack.h"

static GPtrArray *list_entries(const char *folder) {
  GPtrArray *names = folder_list(folder);
  for (guint i = names->len; i > 0; i--) {
    if (g_regex_match_simple("^(\\.|(__MACOSX|Thumbs\\.db|desktop\\.ini)$)", names->pdata[i - 1],
                             G_REGEX_RAW, 0)) {
      g_ptr_array_remove_index(names, i - 1);
    }
  }
  return names;
}

static Platform platform_of(const GPtrArray *entries) {
  if (gradescope_recognises(entries)) {
    return PLATFORM_GRADESCOPE;
  }
  if (moodle_recognises(entries)) {
    return PLATFORM_MOODLE;
  }
  return canvas_recognises(entries) ? PLATFORM_CANVAS : PLATFORM_NONE;
}

static bool is_one_submission(const GPtrArray *entries) {
  FOR_EACH(const char, name, entries) {
    if (g_regex_match_simple("^(weeks|course\\.ini|[0-9]{2}-[a-z][a-z-]*|.*\\.c)$", name,
                             G_REGEX_RAW, 0)) {
      return true;
    }
  }
  return false;
}

/* Packing and unpacking often put the download in a folder of its own. In a folder on disk, though,
 * a lone folder is more likely a class of one. */
static char *unwrap(const char *folder, bool was_packed) {
  g_autoptr(GPtrArray) entries = list_entries(folder);
  if (entries->len != 1 || platform_of(entries) != PLATFORM_NONE) {
    return g_strdup(folder);
  }
  g_autofree char *inner = path_join(folder, (char *)entries->pdata[0]);
  g_autoptr(GPtrArray) inside = list_entries(inner);
  bool is_wrapper = platform_of(inside) != PLATFORM_NONE ||
                    (was_packed && inside->len > 0 && !is_one_submission(inside));
  return is_wrapper ? g_steal_pointer(&inner) : g_strdup(folder);
}

static void read_plain(Cohort *cohort, const char *folder, const GPtrArray *entries) {
  FOR_EACH(const char, name, entries) {
    g_autofree char *path = path_join(folder, name);
    g_autofree char *stem = is_folder(path) ? g_strdup(name) : archive_stem(name);
    if (stem != NULL) {
      handin_add_piece(cohort_add_handin(cohort, stem), folder, name, name);
    } else if (!g_str_has_suffix(name, ".csv")) {
      strings_add_format(cohort->doubts,
                         "%s is neither a folder, a zip nor a tar, so it was not graded.",
                         cohort_text(cohort, name));
    }
  }
}

bool download_read(Cohort *cohort, const char *path, const char *cache, GError **error) {
  g_autofree char *top =
      is_folder(path) ? g_strdup(path) : unpack_once(path, cache, cohort->doubts, error);
  if (top == NULL) {
    return false;
  }
  g_autofree char *folder = unwrap(top, !is_folder(path));
  g_autoptr(GPtrArray) entries = list_entries(folder);
  cohort->platform = platform_of(entries);
  if (cohort->platform == PLATFORM_CANVAS) {
    canvas_read(cohort, folder, entries);
  } else if (cohort->platform == PLATFORM_MOODLE) {
    moodle_read(cohort, folder, entries);
  } else if (cohort->platform == PLATFORM_GRADESCOPE &&
             !gradescope_read(cohort, folder, entries, error)) {
    return false;
  }
  read_plain(cohort, folder, entries);
  return cohort->handins->len > 0 ||
         fail_input(error,
                    "%s holds no submissions: expected a folder or an archive for each "
                    "student, or a download from Canvas, Moodle or Gradescope",
                    path);
}
