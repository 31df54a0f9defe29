/* What may go into a kit: the files that kit.txt lists, and those that each week has by its name.
 * Nothing gets in by not being left out. */
#pragma once

#include "course/course.h"

/* The paths, relative to the course, of the given files up to the `last` week. */
GPtrArray *release_files(const Course *course, const Week *last, GError **error);
