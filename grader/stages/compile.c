#include "stages/compile.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"

enum { COMPILER_MEMORY_MB = 2048, WALL_FACTOR = 10, MOST_WARNINGS = 5 };

static bool copy_headers(const Course *course, const Box *box, const char *folder, GError **error) {
  g_autoptr(GPtrArray) headers = folder_find(course->root, folder, ".h");
  FOR_EACH(const char, header, headers) {
    g_autofree char *path = path_join(course->root, header);
    if (!box_copy_in(box, header, path, error)) {
      return false;
    }
  }
  return true;
}

static bool fill_box(const Course *course, const StudentObject *object, GError **error) {
  return copy_headers(course, object->box, "starter/include", error) &&
         (!object->file->is_own_tests ||
          copy_headers(course, object->box, "tests/support", error)) &&
         box_write(object->box, object->source, object->file->text, -1, error);
}

/* The compiler stops at assembly, which the policy reads. */
static GPtrArray *translate_words(const Toolchain *toolchain, const StudentObject *object) {
  GPtrArray *words = toolchain_compile_words(toolchain);
  strings_add(words, toolchain->is_clang ? "-ferror-limit=5" : "-fmax-errors=5");
  /* Newer compilers refuse what older ones warn of. A grade must not depend on which one ran. */
  strings_add_words(words, "-Itests/support -Werror=implicit-function-declaration"
                           " -Wno-error=incompatible-pointer-types -Wno-error=int-conversion"
                           " -Wno-error=implicit-int -Wno-error=return-type");
  static const char *const flags_of_kind[] = {"", "--coverage -DNDEBUG",
                                              "-O3 -fno-math-errno -fno-trapping-math"};
  strings_add_words(words, flags_of_kind[object->kind]);
  strings_add_format(words, "-fdebug-prefix-map=%s=" DEBUG_ROOT, object->box->path);
  strings_add_format(words, "-o%s.s", object->stem);
  strings_add(words, "-S");
  strings_add(words, object->source);
  return words;
}

static GPtrArray *assemble_words(const Toolchain *toolchain, const StudentObject *object) {
  GPtrArray *words = strings_new();
  strings_add(words, toolchain->course->compiler);
  strings_add_words(words, toolchain->is_clang ? "-c -gdwarf-4" : "-c");
  strings_add_format(words, "%s.s", object->stem);
  return words;
}

/* The compiler's words, with the path that the student knows. */
static char *diagnostics_of(const StudentObject *object, const Outcome *outcome) {
  g_autofree char *printable = text_printable(outcome->errors->str, outcome->errors->len);
  GString *text = g_string_new(printable);
  g_string_replace(text, object->source, object->file->path, 0);
  return g_string_free(text, FALSE);
}

static void refuse(StudentObject *object, const Outcome *outcome, const Course *course) {
  g_autofree char *text = diagnostics_of(object, outcome);
  g_autofree char *path = g_regex_escape_string(object->file->path, -1);
  g_autofree char *pattern = g_strdup_printf("^%s:([0-9]+):[0-9]+: (fatal )?error", path);
  g_autoptr(GRegex) first_error = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int start = 0;
  if (g_regex_match(first_error, text, 0, &match) &&
      g_match_info_fetch_pos(match, 0, &start, NULL)) {
    g_autofree char *line = g_match_info_fetch(match, 1);
    student_object_refuse(object, FILE_COMPILE_ERROR, (int)g_ascii_strtoll(line, NULL, 10), "%s",
                          text + start);
  } else if (strstr(text, ": error: ") != NULL || strstr(text, ": Error: ") != NULL) {
    student_object_refuse(object, FILE_COMPILE_ERROR, 0, "%s", text);
  } else {
    student_object_refuse(object, FILE_COMPILE_ERROR, 0,
                          "The compiler gave up on this file. It may use %d s, %d MB of memory and "
                          "16 MB of output.\n%.300s",
                          course->compile_cpu_seconds, COMPILER_MEMORY_MB, text);
  }
}

static void keep_warnings(const StudentObject *object, const Outcome *outcome) {
  g_autofree char *text = diagnostics_of(object, outcome);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  GPtrArray *warnings = object->file->warnings;
  for (char **line = lines; *line != NULL && warnings->len < MOST_WARNINGS; line++) {
    if (g_str_has_prefix(*line, object->file->path) && strstr(*line, ": warning: ") != NULL) {
      g_ptr_array_add(warnings, text_printable_name(*line));
    }
  }
}

static bool run_compiler(const Course *course, StudentObject *object, const GPtrArray *words,
                         GError **error) {
  Command command = {
      .words = words,
      .cpu_seconds = course->compile_cpu_seconds,
      .wall_seconds = course->compile_cpu_seconds * WALL_FACTOR,
      .memory_mb = COMPILER_MEMORY_MB,
  };
  g_autoptr(Outcome) outcome = box_run(object->box, command, error);
  if (outcome != NULL && !outcome->succeeded) {
    refuse(object, outcome, course);
  } else if (outcome != NULL && object->kind == BUILD_GRADED) {
    keep_warnings(object, outcome);
  }
  return outcome != NULL;
}

static char *ask(const StudentObject *object, const char *tool, GError **error) {
  g_autoptr(GPtrArray) words = strings_new();
  strings_add_words(words, tool);
  strings_add(words, object->name);
  return box_output(object->box, words, error);
}

static bool inspect(StudentObject *object, GError **error) {
  g_autofree char *assembly_name = g_strconcat(object->stem, ".s", NULL);
  object->assembly = box_read_text(object->box, assembly_name);
  if (object->assembly == NULL) {
    return fail_fault(error, "the compiler left no %s", assembly_name);
  }
  g_autofree char *listing = ask(object, LIST_SYMBOLS, error);
  object->sections = listing != NULL ? ask(object, "size -A", error) : NULL;
  object->symbols = object->sections != NULL ? symbols_parse(listing) : NULL;
  return object->symbols != NULL;
}

bool stage_compile(const Toolchain *toolchain, StudentObject *object, GError **error) {
  const Course *course = toolchain->course;
  object->box = box_new(toolchain->sandbox, error);
  if (object->box == NULL || !fill_box(course, object, error)) {
    return false;
  }
  object->good = true;
  g_autoptr(GPtrArray) translate = translate_words(toolchain, object);
  g_autoptr(GPtrArray) assemble = assemble_words(toolchain, object);
  return run_compiler(course, object, translate, error) &&
         (!object->good || run_compiler(course, object, assemble, error)) &&
         (!object->good || inspect(object, error));
}
