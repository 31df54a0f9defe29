/* Reads who is enrolled. docs/class.md lists the columns. */
#pragma once

#include "base/sheet.h"
#include "cohort/cohort.h"

bool roster_read(Cohort *cohort, const char *path, GError **error);

/* Refuses an id that a spreadsheet has rounded, such as 1.23457E+11. */
bool roster_check_id(const Sheet *sheet, const Row *row, const char *id, GError **error);
