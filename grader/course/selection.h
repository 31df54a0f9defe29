/* Sets of weeks, as people write them. */
#pragma once

#include "course/course.h"

/* The weeks that "5", "1-5", "2,4" or "all" names, in order. The course keeps owning them. */
GPtrArray *course_select_weeks(const Course *course, const char *selection, GError **error);

/* The numbers of some Weeks, joined. */
char *weeks_numbers(const GPtrArray *weeks, const char *separator);
