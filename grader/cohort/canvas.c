/* Canvas: flat files called <name>[_LATE]_<user id>_<attachment id>_<file>. */
#include "cohort/shapes.h"

#include "base/strings.h"

typedef struct {
  char *entry, *name, *user, *file;
  gint64 attachment; /* 0 for a typed text or a link */
  bool late;
} Upload;

static void upload_free(void *data) {
  Upload *upload = data;
  g_free(upload->entry);
  g_free(upload->name);
  g_free(upload->user);
  g_free(upload->file);
  g_free(upload);
}

/* 0 unless the word could be an id. */
static size_t id_length(const char *word) {
  size_t digits = strspn(word, "0123456789");
  return word[digits] == '\0' && word[0] != '0' && digits <= 18 ? digits : 0;
}

/* A name may end, and a file's name begin, with a number. The ids follow LATE; failing that, they
 * are the longest two numbers in a row. Returns the user id's position, or 0. */
static guint find_ids(char **words) {
  guint count = g_strv_length(words);
  guint best = 0;
  size_t longest = 0;
  for (guint i = 1; i + 2 < count; i++) {
    size_t length = MIN(id_length(words[i]), id_length(words[i + 1]));
    if (length > 0 && g_str_equal(words[i - 1], "LATE")) {
      return i;
    }
    if (length == 0 && best > 0) {
      break;
    }
    best = length > longest ? i : best;
    longest = MAX(length, longest);
  }
  bool is_typed = count >= 3 && id_length(words[count - 2]) > 0 &&
                  g_regex_match_simple("^(text|link)\\.html$", words[count - 1], G_REGEX_RAW, 0);
  return best == 0 && is_typed ? count - 2 : best;
}

static Upload *parse(const char *entry) {
  g_auto(GStrv) words = g_strsplit(entry, "_", -1);
  guint at = find_ids(words);
  if (at == 0) {
    return NULL;
  }
  Upload *upload = g_new0(Upload, 1);
  upload->entry = g_strdup(entry);
  upload->user = g_strdup(words[at]);
  upload->attachment = g_ascii_strtoll(words[at + 1], NULL, 10);
  upload->file = g_strjoinv("_", words + at + (upload->attachment > 0 ? 2 : 1));
  g_autoptr(GPtrArray) name = g_ptr_array_new();
  for (guint i = 0; i < at; i++) {
    if (g_str_equal(words[i], "LATE")) {
      upload->late = true;
    } else {
      g_ptr_array_add(name, words[i]);
    }
  }
  upload->name = strings_join(name, "_");
  return upload;
}

static int newest_first(const void *left_item, const void *right_item) {
  const Upload *left = *(Upload *const *)left_item;
  const Upload *right = *(Upload *const *)right_item;
  int order = strcmp(left->user, right->user);
  return order != 0
             ? order
             : (left->attachment < right->attachment) - (left->attachment > right->attachment);
}

static GPtrArray *parse_all(const GPtrArray *entries) {
  GPtrArray *uploads = g_ptr_array_new_with_free_func(upload_free);
  FOR_EACH(const char, entry, entries) {
    Upload *upload = parse(entry);
    if (upload != NULL) {
      g_ptr_array_add(uploads, upload);
    }
  }
  g_ptr_array_sort(uploads, newest_first);
  return uploads;
}

/* Names such as ada_2026_10_work.zip fit the pattern too, but then people share a "user id". */
bool canvas_recognises(const GPtrArray *entries) {
  g_autoptr(GPtrArray) uploads = parse_all(entries);
  for (guint i = 1; i < uploads->len; i++) {
    const Upload *left = uploads->pdata[i - 1];
    const Upload *right = uploads->pdata[i];
    if (g_str_equal(left->user, right->user) && !g_str_equal(left->name, right->name)) {
      return false;
    }
  }
  return 2 * uploads->len > entries->len;
}

/* Canvas puts -1, -2 or a UUID into the name of a file that is uploaded again. */
static char *original_name(const char *file) {
  g_autoptr(GRegex) mark = g_regex_new(
      "-([0-9]{1,3}|[0-9a-f]{8}-[0-9a-f-]{27})(?=(\\.tar)?\\.[^.]+$)", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(mark, file, -1, 0, "", 0, NULL);
}

static Handin *start_handin(Cohort *cohort, const Upload *upload) {
  g_autofree char *label = g_strjoin("_", upload->name, upload->user, NULL);
  Handin *handin = cohort_add_handin(cohort, label);
  Person *author = cohort_add_person(cohort);
  author->name = cohort_text(cohort, upload->name);
  author->canvas_id = cohort_text(cohort, upload->user);
  g_ptr_array_add(handin->authors, author);
  handin->marked_late = upload->late;
  handin->order = upload->attachment;
  return handin;
}

void canvas_read(Cohort *cohort, const char *folder, GPtrArray *entries) {
  g_autoptr(GPtrArray) uploads = parse_all(entries);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  Handin *handin = NULL;
  const char *user = "";
  FOR_EACH(Upload, upload, uploads) {
    if (handin == NULL || !g_str_equal(user, upload->user)) {
      handin = start_handin(cohort, upload);
      user = upload->user;
    }
    g_autofree char *name = original_name(upload->file);
    if (!strings_contain(handin->names, name)) {
      handin_add_piece(handin, folder, upload->entry, name);
    }
    g_hash_table_add(taken, upload->entry);
  }
  strings_remove_all(entries, taken);
}
