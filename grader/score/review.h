/* Finds verdicts that cannot be believed. Code under test shares a process with its checks, so it
 * could switch them off or jump past them. */
#pragma once

#include "result/result.h"

/* Fails such tests, and sets the week's `review`. `on_reference` may be NULL. */
void review_verdicts(WeekResult *week, const WeekResult *on_reference);
