/* The instructor's CSV of extensions, times and points. docs/class.md lists the columns. */
#pragma once

#include "cohort/cohort.h"
#include "course/course.h"

/* Follows cohort_match(). Rows for other weeks than these are passed over. */
bool adjustments_read(Cohort *cohort, const char *path, const Course *course,
                      const GPtrArray *weeks, GError **error);
