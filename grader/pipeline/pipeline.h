/* Grades a submission: the only code that puts the stages in order. */
#pragma once

#include "course/course.h"
#include "result/result.h"
#include "sandbox/sandbox.h"

typedef enum { MEMCHECK_FAST, MEMCHECK_PLAIN } MemcheckMode;

/* In the order of MemcheckMode, ending with NULL. */
extern const char *const memcheck_mode_names[];

typedef struct {
  const char *submission;
  const char *weeks;  /* as --week takes them; NULL means those that have been started */
  const char *filter; /* a pattern for the names of tests, or NULL */
  bool quick;         /* no Valgrind and no coverage */
  bool instructor;    /* nothing is withheld */
  bool no_cache;
  SandboxKind sandbox;
  MemcheckMode memcheck;
} Request;

Result *pipeline_grade(const Course *course, const Request *request, GError **error);
