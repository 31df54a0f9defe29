#include "score/settle.h"

#include "base/moment.h"
#include "score/score.h"

static gint64 deadline_of(const LatePolicy *policy, int week, const Terms *terms) {
  gint64 deadline = terms->deadline != 0 ? terms->deadline : policy->deadlines[week];
  if (deadline == 0) {
    return 0;
  }
  return moment_add_days(deadline, (int)(terms->extension / DAY), policy->zone) +
         terms->extension % DAY;
}

/* Every day that has begun counts. Grace forgives, but does not move the later days. */
static int days_late(const LatePolicy *policy, gint64 deadline, gint64 submitted) {
  if (deadline == 0 || submitted <= deadline + (gint64)(policy->grace_minutes * MINUTE)) {
    return 0;
  }
  int days = MAX((int)((submitted - deadline) / DAY), 1);
  while (submitted > moment_add_days(deadline, days, policy->zone)) {
    days++;
  }
  return days;
}

Settlement settle(const Course *course, const Result *result, const Terms *terms) {
  const LatePolicy *policy = &course->late;
  Settlement settled = {.has_score = result != NULL || terms->sets_score};
  double raw = result != NULL ? result->total.score : 0;
  for (guint i = 0; result != NULL && i < result->weeks->len; i++) {
    const WeekResult *week = result->weeks->pdata[i];
    int days = days_late(policy, deadline_of(policy, week->number, terms), terms->submitted);
    double percent = MIN(days * policy->percent_per_day, policy->most_percent);
    settled.days_late = MAX(settled.days_late, days);
    settled.penalty = to_hundredths(settled.penalty + week->total.score * percent / 100);
  }
  double earned = raw - settled.penalty;
  double adjusted = (terms->sets_score ? terms->score : earned) + terms->points;
  settled.score = to_hundredths(MAX(adjusted, 0));
  settled.adjustment = to_hundredths(settled.score - earned);
  return settled;
}
