/* What the stages found in one week, before it is scored, as text that can be stored. Only the
 * same build of the grader reads it back, so it has no version. */
#pragma once

#include "result/result.h"

char *facts_save(const WeekResult *week);

/* Fills a new week. False if the text is damaged; the week must then be thrown away. */
bool facts_load(const char *text, WeekResult *week);
