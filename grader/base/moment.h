/* Dates and times as people, spreadsheets and platforms write them. */
#pragma once

#include "base/error.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* All zeros stand for a moment that is not known. */
typedef struct {
  gint64 seconds;  /* since 1970 */
  bool has_offset; /* its text had one of its own, such as -07:00 */
  int offset;      /* in seconds ahead of UTC */
} Moment;

/* Which second a text means when it leaves out the seconds, or the whole time of day. Both favour
 * the student: a deadline of 23:59 lasts until 23:59:59, and work of 23:59 came at 23:59:00. */
typedef enum { MOMENT_EARLIEST, MOMENT_LATEST } Rounding;

/* `zone` applies unless the text has an offset, and may be NULL if there is none to apply. */
bool moment_parse(const char *text, GTimeZone *zone, Rounding rounding, Moment *moment,
                  GError **error);

bool moment_is_known(Moment moment);
Moment moment_later(Moment left, Moment right);

/* Such as 2026-10-02 16:15:00 +02:00; in UTC if `zone` is NULL. */
char *moment_format(Moment moment, GTimeZone *zone);

/* The same time on the clock, so a day that changes the clocks counts as one day. `witness` is a
 * moment near the result. If its offset shows that the clocks have changed since `moment`, that
 * decides; otherwise `zone` does, which may be NULL. */
Moment moment_add_days(Moment moment, int days, Moment witness, GTimeZone *zone);
