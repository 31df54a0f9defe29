/* A class: who is in it, and what each of them handed in. No text here is NULL; it is empty. */
#pragma once

#include "base/error.h"
#include "result/result.h"

typedef enum { PLATFORM_NONE, PLATFORM_CANVAS, PLATFORM_MOODLE, PLATFORM_GRADESCOPE } Platform;

/* What a roster or a download says of someone. */
typedef struct {
  const char *id, *other_id, *login, *email, *canvas_id, *moodle_id;
  const char *name, *section, *group;
} Person;

/* One attempt, by one person or a group. */
typedef struct {
  const char *label;  /* its name in the download */
  GPtrArray *paths;   /* of its folders, archives and files */
  GPtrArray *names;   /* what the student called each; empty for a folder */
  GPtrArray *authors; /* Persons; none if only the label says whose it is */
  gint64 time;        /* by the platform, or 0 */
  gint64 order;       /* where there is no time, a later attempt has a higher one; or 0 */
  bool marked_late;
  const char *time_mistake; /* why the time that the platform gave cannot be read, or NULL */
  GPtrArray *students;      /* whose grade it decides */
} Handin;

typedef struct {
  Person person; /* its id is never empty, and no other student has it */
  bool is_unlisted;
  Handin *handin;     /* NULL if there is none, or no telling which counts */
  bool has_rival;     /* the second of those */
  Terms terms;        /* from the platform and the instructor */
  GPtrArray *reasons; /* the instructor's, for the gradebook */
  GPtrArray *told;    /* the reasons for changed points, for the student */
  GPtrArray *doubts;  /* what a person should look at */
} Student;

typedef struct {
  Platform platform;
  bool has_roster;
  GPtrArray *people, *handins, *students;
  GPtrArray *doubts; /* about no one student */
  GStringChunk *texts;
} Cohort;

Cohort *cohort_new(void);
void cohort_free(Cohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cohort, cohort_free)

/* A printable copy, which lives as long as the cohort; as do the next three. */
const char *cohort_text(Cohort *cohort, const char *text);
Person *cohort_add_person(Cohort *cohort);
Handin *cohort_add_handin(Cohort *cohort, const char *label);
Student *cohort_add_student(Cohort *cohort, const Person *person);

void handin_add_piece(Handin *handin, const char *folder, const char *entry, const char *name);
