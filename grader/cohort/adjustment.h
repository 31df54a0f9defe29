/* One row of the instructor's adjustments, as it is written. docs/class.md lists the columns. */
#pragma once

#include "cohort/cohort.h"

enum { ANY_WEEK = -1 };

/* Its texts are the sheet's. */
typedef struct {
  const Row *row;
  const char *key; /* the student's id, login or email */
  const char *reason;
  int week;
  bool extends;
  bool could_be_date; /* the extension is a bare 1.5, which was read as days */
  gint64 extension;   /* in seconds, unless it is a new deadline: */
  Moment extended_to;
  Moment submitted;
  Amendment amendment;

  /* Filled in when it is applied. */
  Student *student;
  Input *input;
} Adjustment;

Sheet *adjustment_sheet_read(const char *path, GError **error);

/* An Adjustment for each row. Refuses a column or a cell that cannot be understood. */
GArray *adjustments_parse(const Sheet *sheet, GTimeZone *zone, GError **error);

bool adjustment_changes_score(const Adjustment *adjustment);
bool adjustment_covers(const Adjustment *adjustment, const WeekTerms *week);
