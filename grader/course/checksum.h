/* Hashes of a course, which say whether two results can be compared and one can be used again. */
#pragma once

#include "course/course.h"

/* Of every file that bears on the week's score. */
char *course_checksum(const Course *course, const Week *week, GError **error);

/* Of only what bears on running the week's tests: not weights, points, deadlines or void tests. */
char *course_run_checksum(const Course *course, const Week *week, GError **error);

/* Changes whenever one of those files is written, even back to what it was. It reads none. */
char *course_stamp(const Course *course, const Week *week);

/* The files behind course_checksum(), relative to the course. */
GPtrArray *course_scored_files(const Course *course, const Week *week);
