/* course.ini's deadlines, and what missing one costs. */
#pragma once

#include "base/moment.h"
#include "course/settings.h"

enum { WEEK_NUMBERS = 100 };

typedef struct {
  GTimeZone *zone;                /* NULL if none is named */
  Moment deadlines[WEEK_NUMBERS]; /* by the week's number; unknown if it has none */
  double percent_per_day, most_percent, grace_minutes;
} LatePolicy;

void late_policy_read(LatePolicy *policy, Settings *settings);
