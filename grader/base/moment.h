/* Dates and times as people, spreadsheets and platforms write them. A moment is seconds since
 * 1970. */
#pragma once

#include "base/error.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* Which second a text means when it leaves out the seconds, or the whole time of day. Both favour
 * the student: a deadline of 23:59 lasts until 23:59:59, and work of 23:59 came at 23:59:00. */
typedef enum { MOMENT_EARLIEST, MOMENT_LATEST } Rounding;

/* `zone` applies unless the text has an offset, and may be NULL if there is none to apply. */
bool moment_parse(const char *text, GTimeZone *zone, Rounding rounding, gint64 *moment,
                  GError **error);

/* Such as 2026-10-02 16:15:00 +02:00; in UTC if `zone` is NULL. */
char *moment_format(gint64 moment, GTimeZone *zone);

/* The same time on the clock, so a day that changes the clocks counts as one day. */
gint64 moment_add_days(gint64 moment, int days, GTimeZone *zone);
