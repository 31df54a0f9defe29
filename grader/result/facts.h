/* What the stages found in one week, before it is scored, as text that can be stored. Only the
 * same build of the grader reads it back, so it has no version. */
#pragma once

#include "result/result.h"

char *facts_save(const WeekResult *week);

/* Fills a new week from what facts_save() returned. */
void facts_load(const char *text, WeekResult *week);
