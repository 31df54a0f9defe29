/* Gives each student the handin that counts for them. */
#pragma once

#include "cohort/cohort.h"

/* Adds a student for each author who is not on the roster, and sorts the students by id. */
void cohort_match(Cohort *cohort);
