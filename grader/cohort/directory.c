#include "cohort/directory.h"

#include "base/strings.h"
#include "base/text.h"

struct Directory {
  GHashTable *lists; /* of Students, by "kind:value" */
  bool has_canvas_ids;
};

static char *entry_name(const char *kind, const char *value) {
  g_autofree char *folded = g_utf8_casefold(value, -1);
  return g_strjoin(":", kind, folded, NULL);
}

static void file_under(Directory *directory, const char *kind, const char *value,
                       Student *student) {
  g_autofree char *name = entry_name(kind, value);
  GPtrArray *list = g_hash_table_lookup(directory->lists, name);
  if (list == NULL) {
    list = g_ptr_array_new();
    g_hash_table_insert(directory->lists, g_steal_pointer(&name), list);
  }
  if (value[0] != '\0' && (list->len == 0 || list->pdata[list->len - 1] != student)) {
    g_ptr_array_add(list, student);
  }
}

/* Empty unless the id is a number. */
static const char *without_zeros(const char *id) {
  return id[strspn(id, "0123456789")] == '\0' ? id + strspn(id, "0") : "";
}

/* "Byron, Ada" and "Ada Byron" are one name. */
static char *name_key(const char *name) {
  g_auto(GStrv) parts = g_strsplit(name, ",", 2);
  g_autofree char *natural =
      parts[0] != NULL && parts[1] != NULL ? g_strconcat(parts[1], parts[0], NULL) : g_strdup(name);
  return text_letters(natural);
}

void directory_add(Directory *directory, Student *student) {
  const Person *person = &student->person;
  const char *keys[] = {person->id, person->other_id, person->login, person->email};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    file_under(directory, "key", keys[i], student);
    file_under(directory, "number", without_zeros(keys[i]), student);
  }
  g_autofree char *mailbox = g_strndup(person->email, strcspn(person->email, "@"));
  g_autofree char *name = name_key(person->name);
  file_under(directory, "mailbox", mailbox, student);
  file_under(directory, "name", name, student);
  file_under(directory, "canvas", person->canvas_id, student);
  file_under(directory, "moodle", person->moodle_id, student);
  file_under(directory, "group", person->group, student);
  directory->has_canvas_ids |= person->canvas_id[0] != '\0' && !student->is_unlisted;
}

Directory *directory_new(const Cohort *cohort) {
  Directory *directory = g_new0(Directory, 1);
  directory->lists =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  FOR_EACH(Student, student, cohort->students) {
    directory_add(directory, student);
  }
  return directory;
}

void directory_free(Directory *directory) {
  g_hash_table_unref(directory->lists);
  g_free(directory);
}

static const GPtrArray *list_of(const Directory *directory, const char *kind, const char *value) {
  g_autofree char *name = entry_name(kind, value);
  const GPtrArray *list = g_hash_table_lookup(directory->lists, name);
  return list != NULL && list->len > 0 ? list : NULL;
}

const GPtrArray *directory_find_group(const Directory *directory, const char *group) {
  return list_of(directory, "group", group);
}

static Match look_up(const Directory *directory, const char *kind, const char *value,
                     const char *caveat) {
  const GPtrArray *list = list_of(directory, kind, value);
  if (list == NULL || list->len > 1) {
    return (Match){.is_ambiguous = list != NULL};
  }
  return (Match){list->pdata[0], false, caveat};
}

static Match or_else(Match first, Match second) {
  return first.student != NULL || first.is_ambiguous ? first : second;
}

static Match both(Match first, Match second) {
  bool disagree =
      first.student != NULL && second.student != NULL && first.student != second.student;
  return disagree ? (Match){.is_ambiguous = true} : or_else(first, second);
}

static Match find_id(const Directory *directory, const char *id) {
  return or_else(
      look_up(directory, "key", id, NULL),
      look_up(directory, "number", without_zeros(id),
              "The ids differ in their leading zeros, which a spreadsheet may have dropped."));
}

Match directory_find_key(const Directory *directory, const char *key) {
  return or_else(find_id(directory, key), look_up(directory, "mailbox", key, NULL));
}

Match directory_find_person(const Directory *directory, const Person *person) {
  if (person->canvas_id[0] != '\0') {
    return look_up(directory, directory->has_canvas_ids ? "canvas" : "key", person->canvas_id,
                   NULL);
  }
  Match match =
      or_else(look_up(directory, "moodle", person->moodle_id, NULL),
              both(look_up(directory, "key", person->email, NULL), find_id(directory, person->id)));
  if (person->moodle_id[0] == '\0' || person->email[0] != '\0' || person->id[0] != '\0') {
    return match;
  }
  g_autofree char *name = name_key(person->name);
  Match namesake =
      look_up(directory, "name", name, "Matched by name alone; --worksheet makes it certain.");
  bool is_taken = namesake.student != NULL && namesake.student->person.moodle_id[0] != '\0';
  return or_else(match, is_taken ? (Match){0} : namesake);
}
