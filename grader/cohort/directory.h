/* Finds students by what is known of them. It never picks one of two. */
#pragma once

#include "cohort/cohort.h"

typedef struct Directory Directory;

/* Of the cohort's students so far. */
Directory *directory_new(const Cohort *cohort);
void directory_add(Directory *directory, Student *student);
void directory_free(Directory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directory, directory_free)

typedef struct {
  Student *student; /* NULL if no one fits, or several do */
  bool is_ambiguous;
  const char *caveat; /* why the match deserves a look, or NULL */
} Match;

/* `key` is an id, a login or an email. */
Match directory_find_key(const Directory *directory, const char *key);
Match directory_find_person(const Directory *directory, const Person *person);

/* The Students of a group, or NULL. */
const GPtrArray *directory_find_group(const Directory *directory, const char *group);
