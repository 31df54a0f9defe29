#include "cohort/cohort.h"

#include "base/files.h"
#include "base/strings.h"
#include "base/text.h"

static void handin_free(void *data) {
  Handin *handin = data;
  g_ptr_array_unref(handin->paths);
  g_ptr_array_unref(handin->names);
  g_ptr_array_unref(handin->authors);
  g_ptr_array_unref(handin->students);
  g_free(handin);
}

static void student_free(void *data) {
  Student *student = data;
  g_ptr_array_unref(student->reasons);
  g_ptr_array_unref(student->told);
  g_ptr_array_unref(student->doubts);
  g_free(student);
}

Cohort *cohort_new(void) {
  Cohort *cohort = g_new0(Cohort, 1);
  cohort->people = g_ptr_array_new_with_free_func(g_free);
  cohort->handins = g_ptr_array_new_with_free_func(handin_free);
  cohort->students = g_ptr_array_new_with_free_func(student_free);
  cohort->doubts = strings_new();
  cohort->texts = g_string_chunk_new(4096);
  return cohort;
}

void cohort_free(Cohort *cohort) {
  g_ptr_array_unref(cohort->people);
  g_ptr_array_unref(cohort->handins);
  g_ptr_array_unref(cohort->students);
  g_ptr_array_unref(cohort->doubts);
  g_string_chunk_free(cohort->texts);
  g_free(cohort);
}

/* macOS stores an accent apart from its letter. */
const char *cohort_text(Cohort *cohort, const char *text) {
  g_autofree char *printable = text_printable_name(text);
  g_autofree char *composed = g_utf8_normalize(printable, -1, G_NORMALIZE_NFC);
  return g_string_chunk_insert_const(cohort->texts, g_strstrip(composed));
}

Person *cohort_add_person(Cohort *cohort) {
  Person *person = g_new(Person, 1);
  *person = (Person){"", "", "", "", "", "", "", "", ""};
  g_ptr_array_add(cohort->people, person);
  return person;
}

Handin *cohort_add_handin(Cohort *cohort, const char *label) {
  Handin *handin = g_new(Handin, 1);
  *handin = (Handin){.label = cohort_text(cohort, label),
                     .paths = strings_new(),
                     .names = strings_new(),
                     .authors = g_ptr_array_new(),
                     .students = g_ptr_array_new()};
  g_ptr_array_add(cohort->handins, handin);
  return handin;
}

Student *cohort_add_student(Cohort *cohort, const Person *person) {
  Student *student = g_new(Student, 1);
  *student = (Student){
      .person = *person, .reasons = strings_new(), .told = strings_new(), .doubts = strings_new()};
  const char *keys[] = {person->id,    person->other_id,  person->login,
                        person->email, person->canvas_id, person->moodle_id};
  for (size_t i = 0; i < G_N_ELEMENTS(keys) && student->person.id[0] == '\0'; i++) {
    student->person.id = keys[i];
  }
  g_ptr_array_add(cohort->students, student);
  return student;
}

void handin_add_piece(Handin *handin, const char *folder, const char *entry, const char *name) {
  char *path = path_join(folder, entry);
  strings_add(handin->names, is_folder(path) ? "" : name);
  g_ptr_array_add(handin->paths, path);
}
