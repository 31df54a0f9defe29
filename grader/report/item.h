/* One thing to tell a student. */
#pragma once

#include "result/result.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
  Severity severity;
  const char *label; /* such as FAILED or LEAK */
  char *title;
  char *path; /* NULL if it has no place */
  int line;
  char *code; /* that line, if it is the student's */
  GString *body;
} Item;

/* The list owns what is added to it. */
GPtrArray *items_new(void);
Item *item_add(GPtrArray *items, Severity severity, const char *label, const char *title);

/* Gives the item a line of `file`, unless that is NULL. */
void item_point_at(Item *item, const FileResult *file, int line);
