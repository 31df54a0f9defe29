#include "cohort/match.h"

#include "base/strings.h"
#include "base/text.h"
#include "cohort/directory.h"

typedef struct {
  Cohort *cohort;
  Directory *listed, *unlisted;
  GHashTable *ids;      /* folded, so that they differ as folders on any file system */
  GHashTable *attempts; /* a Student's Handins */
  GHashTable *names;    /* how many authors have each */
  size_t shared_prefix; /* of all labels, such as the "lab5-" of cloned repositories */
} Matching;

static size_t shared_prefix(const GPtrArray *handins) {
  const char *first = ((const Handin *)handins->pdata[0])->label;
  size_t length = strlen(first);
  FOR_EACH(const Handin, handin, handins) {
    while (strncmp(first, handin->label, length) != 0) {
      length--;
    }
  }
  while (length > 0 && strchr("-_ ", first[length - 1]) == NULL) {
    length--;
  }
  return length;
}

static void add_attempt(const Matching *matching, Student *student, Handin *handin) {
  GPtrArray *attempts = g_hash_table_lookup(matching->attempts, student);
  if (attempts == NULL) {
    attempts = g_ptr_array_new();
    g_hash_table_insert(matching->attempts, student, attempts);
  }
  if (!g_ptr_array_find(attempts, handin, NULL)) {
    g_ptr_array_add(attempts, handin);
  }
}

static void add_to_all(const Matching *matching, const GPtrArray *students, Handin *handin) {
  FOR_EACH(Student, student, students) {
    add_attempt(matching, student, handin);
  }
}

static void add_match(const Matching *matching, Match match, Handin *handin) {
  const GPtrArray *group = directory_find_group(matching->listed, match.student->person.group);
  add_attempt(matching, match.student, handin);
  if (group != NULL) {
    add_to_all(matching, group, handin);
  }
  if (match.caveat != NULL) {
    strings_add(match.student->doubts, match.caveat);
  }
}

static Student *add_unlisted(const Matching *matching, const Person *person, const Handin *handin,
                             bool is_ambiguous) {
  Cohort *cohort = matching->cohort;
  Student *student = cohort_add_student(cohort, person);
  const char *wanted = student->person.id[0] != '\0' ? student->person.id : handin->label;
  g_autofree char *id = g_strdup(wanted[0] != '\0' ? wanted : "unnamed");
  for (int copy = 2; !g_hash_table_add(matching->ids, g_utf8_casefold(id, -1)); copy++) {
    text_set(&id, "%s~%d", wanted, copy);
  }
  student->person.id = cohort_text(cohort, id);
  student->is_unlisted = cohort->has_roster;
  if (cohort->has_roster) {
    strings_add_format(student->doubts, "%s fits %s on the roster.", handin->label,
                       is_ambiguous ? "more than one student" : "no one");
  }
  directory_add(matching->unlisted, student);
  return student;
}

static void match_author(const Matching *matching, const Person *author, Handin *handin) {
  Match match = directory_find_person(matching->listed, author);
  if (match.caveat != NULL && author->moodle_id[0] != '\0' &&
      GPOINTER_TO_INT(g_hash_table_lookup(matching->names, author->name)) > 1) {
    match = (Match){.is_ambiguous = true};
  }
  if (match.student == NULL) {
    /* Off the roster, only an email shows that two attempts are one person's. */
    Student *known = directory_find_key(matching->unlisted, author->email).student;
    match.student =
        known != NULL ? known : add_unlisted(matching, author, handin, match.is_ambiguous);
  }
  Person *person = &match.student->person;
  person->canvas_id = author->canvas_id[0] != '\0' ? author->canvas_id : person->canvas_id;
  person->moodle_id = author->moodle_id[0] != '\0' ? author->moodle_id : person->moodle_id;
  add_match(matching, match, handin);
}

static void match_label(const Matching *matching, Handin *handin) {
  const char *keys[] = {handin->label, handin->label + matching->shared_prefix};
  Match match = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(keys) && match.student == NULL && !match.is_ambiguous; i++) {
    const GPtrArray *group = directory_find_group(matching->listed, keys[i]);
    match = directory_find_key(matching->listed, keys[i]);
    if (match.student == NULL && !match.is_ambiguous && group != NULL) {
      match.student = group->pdata[0];
    }
  }
  if (match.student == NULL) {
    match.student =
        add_unlisted(matching, cohort_add_person(matching->cohort), handin, match.is_ambiguous);
  }
  add_match(matching, match, handin);
}

static gint64 recency(const Handin *handin) {
  return handin->time != 0 ? handin->time : handin->order;
}

/* Files' dates are no evidence, so without a platform's word a person has to choose. */
static void choose_attempt(Student *student, const GPtrArray *attempts) {
  Handin *latest = attempts->pdata[0];
  FOR_EACH(Handin, handin, attempts) {
    latest = recency(handin) > recency(latest) ? handin : latest;
  }
  FOR_EACH(const Handin, handin, attempts) {
    if (handin != latest && (recency(handin) == recency(latest) || recency(handin) == 0)) {
      student->has_rival = true;
      strings_add_format(student->doubts, "Nothing says whether %s or %s is the later; remove one.",
                         latest->label, handin->label);
      return;
    }
  }
  student->handin = latest;
  student->terms.submitted = latest->time;
  g_ptr_array_add(latest->students, student);
}

static int compare_students(const void *left, const void *right) {
  return strcmp((*(Student *const *)left)->person.id, (*(Student *const *)right)->person.id);
}

static void count_names(const Cohort *cohort, GHashTable *names) {
  FOR_EACH(const Handin, handin, cohort->handins) {
    FOR_EACH(const Person, author, handin->authors) {
      int count = GPOINTER_TO_INT(g_hash_table_lookup(names, author->name));
      g_hash_table_insert(names, (char *)author->name, GINT_TO_POINTER(count + 1));
    }
  }
}

void cohort_match(Cohort *cohort) {
  g_autoptr(Cohort) nobody = cohort_new();
  g_autoptr(Directory) listed = directory_new(cohort);
  g_autoptr(Directory) unlisted = directory_new(nobody);
  g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) attempts =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  Matching matching = {
      cohort, listed, unlisted, ids, attempts, names, shared_prefix(cohort->handins)};
  count_names(cohort, names);
  FOR_EACH(const Student, student, cohort->students) {
    g_hash_table_add(ids, g_utf8_casefold(student->person.id, -1));
  }
  FOR_EACH(Handin, handin, cohort->handins) {
    if (handin->authors->len == 0) {
      match_label(&matching, handin);
    }
    FOR_EACH(const Person, author, handin->authors) {
      match_author(&matching, author, handin);
    }
  }
  g_ptr_array_sort(cohort->students, compare_students);
  FOR_EACH(Student, student, cohort->students) {
    if (g_hash_table_contains(attempts, student)) {
      choose_attempt(student, g_hash_table_lookup(attempts, student));
    }
  }
}
