#include "intake/intake.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"
#include "intake/given.h"
#include "intake/walk.h"

/* The best copy of one file so far. */
typedef struct {
  char *stub;
  char *path, *text, *refusal;
  int rank;
  bool in_folder;
  char *rival;  /* a different copy that ranks as high */
  char *edited; /* some copy that differs from the stub */
} Choice;

struct Submission {
  const Course *course;
  char *folder;        /* NULL for an archive */
  GHashTable *choices; /* by the file's name */
  GivenFiles *given;
};

char *intended_name(const char *name) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  g_autoptr(GRegex) decorated = g_regex_new(
      "^([a-z0-9_]+)(?:-[0-9a-f-]+| ?\\([0-9]+\\)| [0-9]+|(?: -)? copy)*\\.c(?:\\.c|\\.txt)?$",
      G_REGEX_RAW, 0, NULL);
  return g_regex_replace(decorated, lower, -1, 0, "\\1.c", 0, NULL);
}

static void choice_free(void *data) {
  Choice *choice = data;
  g_free(choice->stub);
  g_free(choice->path);
  g_free(choice->text);
  g_free(choice->refusal);
  g_free(choice->rival);
  g_free(choice->edited);
  g_free(choice);
}

static Choice *choice_for(const Submission *submission, const char *name) {
  g_autofree char *intended = intended_name(name);
  return g_hash_table_lookup(submission->choices, intended);
}

static bool wants(const char *name, void *context) {
  const Submission *submission = context;
  return choice_for(submission, name) != NULL || given_files_might_hold(submission->given, name);
}

/* 0 unless the copy has its right name in its week's folder. Then higher is more proper: weeks/
 * above any other parent, and near the top above deep down, where backups are. */
static int place_rank(const Submission *submission, const Entry *entry) {
  enum { DEEPEST = 2000 };
  g_autofree char *name = intended_name(path_name(entry->path));
  const Week *week = course_week_of_file(submission->course, name);
  g_autofree char *top =
      g_canonicalize_filename(submission->folder ? submission->folder : "/", NULL);
  g_autofree char *path = path_join("/", path_name(top), entry->path);
  g_autofree char *in_weeks = path_join("/weeks", week->name, name);
  if (!g_str_has_suffix(path, in_weeks + strlen("/weeks")) || strstr(path, "/starter/stubs/")) {
    return 0;
  }
  int depth = 0;
  for (const char *at = path; *at != '\0'; at++) {
    depth += *at == '/';
  }
  return (g_str_has_suffix(path, in_weeks) ? 2 : 1) * DEEPEST - depth;
}

static bool same_code(const char *left, const char *right) {
  g_autofree char *trimmed_left = g_strchomp(g_strdup(left));
  g_autofree char *trimmed_right = g_strchomp(g_strdup(right));
  return g_str_equal(trimmed_left, trimmed_right);
}

static void consider(const Submission *submission, Choice *choice, const Entry *entry,
                     const char *text) {
  bool is_edited = text != NULL && !same_code(text, choice->stub);
  int rank = 4 * place_rank(submission, entry) + 2 * is_edited + (text != NULL);
  g_autofree char *path = text_printable_name(entry->path);
  if (is_edited) {
    text_set(&choice->edited, "%s", path);
  }
  if (choice->path != NULL && rank == choice->rank && is_edited && !same_code(text, choice->text)) {
    text_set(&choice->rival, "%s", path);
  }
  if (choice->path == NULL || rank > choice->rank) {
    g_clear_pointer(&choice->rival, g_free);
    g_free(choice->text);
    choice->text = g_strdup(text);
    choice->rank = rank;
    choice->in_folder = entry->nesting == 0 && submission->folder != NULL;
    text_set(&choice->path, "%s", path);
    text_set(&choice->refusal, "%s",
             entry->refusal != NULL ? entry->refusal : "is not a text file; save it as UTF-8");
  }
}

static void visit(const Entry *entry, void *context) {
  const Submission *submission = context;
  g_autofree char *text = entry->contents != NULL ? text_decode(entry->contents) : NULL;
  Choice *choice = choice_for(submission, path_name(entry->path));
  /* A suite often has the same name as the file that it tests. */
  bool is_course_file =
      g_regex_match_simple("(^|/)([0-9]{2}-[^/]*/(public|hidden)|tests/(support|given)|starter/"
                           "(src|demos/shared)|grader/[a-z]+)/[^/]*$",
                           entry->path, G_REGEX_RAW, 0);
  if (choice != NULL && !is_course_file) {
    consider(submission, choice, entry, text);
  } else if (text != NULL) {
    given_files_compare(submission->given, entry->path, text);
  }
}

static bool is_untouched(const Choice *choice) {
  return choice->text != NULL && same_code(choice->text, choice->stub);
}

static bool expect_files(Submission *submission, GError **error) {
  FOR_EACH(const Week, week, submission->course->weeks) {
    FOR_EACH(const char, name, week->all_files) {
      Choice *choice = g_new0(Choice, 1);
      g_hash_table_insert(submission->choices, g_strdup(name), choice);
      choice->stub = course_stub(submission->course, week, name, error);
      if (choice->stub == NULL) {
        return false;
      }
    }
  }
  return true;
}

static Submission *submission_new(const Course *course, GError **error) {
  g_autoptr(Submission) submission = g_new0(Submission, 1);
  submission->course = course;
  submission->choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, choice_free);
  submission->given = given_files_new(course);
  return expect_files(submission, error) ? g_steal_pointer(&submission) : NULL;
}

Submission *submission_read(const Course *course, const char *path, GPtrArray *notes,
                            GError **error) {
  g_autoptr(Submission) submission = submission_new(course, error);
  if (submission == NULL) {
    return NULL;
  }
  submission->folder = is_folder(path) ? g_strdup(path) : NULL;
  if (!walk_submission(path, &(Visitor){wants, visit, submission, notes}, error)) {
    return NULL;
  }
  given_files_add_note(submission->given, notes);
  return g_steal_pointer(&submission);
}

Submission *submission_read_pieces(const Course *course, const GPtrArray *paths,
                                   const GPtrArray *names, GPtrArray *notes, GError **error) {
  g_autoptr(Submission) submission = submission_new(course, error);
  if (submission == NULL ||
      !walk_pieces(paths, names, &(Visitor){wants, visit, submission, notes}, error)) {
    return NULL;
  }
  given_files_add_note(submission->given, notes);
  return g_steal_pointer(&submission);
}

void submission_free(Submission *submission) {
  g_free(submission->folder);
  g_hash_table_unref(submission->choices);
  given_files_free(submission->given);
  g_free(submission);
}

bool submission_holds(const Submission *submission, const Week *week) {
  FOR_EACH(const char, name, week->files) {
    if (choice_for(submission, name)->path != NULL) {
      return true;
    }
  }
  return false;
}

bool submission_has_started(const Submission *submission, const Week *week) {
  FOR_EACH(const char, name, week->files) {
    const Choice *choice = choice_for(submission, name);
    if (choice->path != NULL && !is_untouched(choice)) {
      return true;
    }
  }
  return false;
}

char *submission_checksum(const Submission *submission, const Week *week) {
  g_autoptr(GString) all = g_string_new(NULL);
  FOR_EACH(const Week, other, submission->course->weeks) {
    for (guint i = 0; other->number <= week->number && i < other->files->len; i++) {
      const Choice *choice = choice_for(submission, other->files->pdata[i]);
      g_autofree char *hash =
          text_sha256(choice->text != NULL && choice->rival == NULL ? choice->text : "");
      g_string_append(all, hash);
    }
  }
  return text_sha256(all->str);
}

static char *shown_path(const Submission *submission, const Choice *choice, const Week *week,
                        const char *name) {
  if (!choice->in_folder) {
    return path_join("weeks", week->name, name);
  }
  g_autofree char *path = path_join(submission->folder, choice->path);
  return text_printable_name(g_str_has_prefix(path, "./") ? path + 2 : path);
}

FileResult *submission_take(const Submission *submission, const Week *week, const char *name,
                            GPtrArray *files) {
  const Choice *choice = choice_for(submission, name);
  FileResult *file = file_result_add(files, name);
  file->is_own_tests = g_strcmp0(name, week->own_tests) == 0;
  file->path = shown_path(submission, choice, week, name);
  if (choice->path == NULL) {
    file_result_refuse(file, FILE_MISSING, 0, "The submission holds no %s.", name);
  } else if (choice->text == NULL) {
    file_result_refuse(file, FILE_REJECTED, 0, "%s %s.", choice->path, choice->refusal);
  } else if (choice->rival != NULL) {
    file_result_refuse(file, FILE_AMBIGUOUS, 0, "%s and %s differ; keep only the one to grade.",
                       choice->path, choice->rival);
  } else {
    file->text = g_strdup(choice->text);
    file->untouched = is_untouched(choice);
  }
  if (file->untouched && choice->edited != NULL && !strstr(choice->edited, "reference/")) {
    strings_add_format(file->warnings, "%s: warning: this untouched stub was graded, not %s",
                       file->path, choice->edited);
  }
  return file;
}
