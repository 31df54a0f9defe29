/* What there is to tell a student about a week, grouped by cause and in the order to read it. The
 * reports for people differ only in how they lay these out. */
#pragma once

#include "report/item.h"

/* Files that were set aside: these come before the score. */
GPtrArray *items_of_files(const WeekResult *week);

/* Tests, memory, coverage and warnings. */
GPtrArray *items_of_week(const Result *result, const WeekResult *week, bool everything);
