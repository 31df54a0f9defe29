/* Moodle's grading worksheet, which says who each participant is and takes the grades back. */
#pragma once

#include "base/sheet.h"
#include "cohort/cohort.h"

typedef enum {
  WORKSHEET_IDENTIFIER,
  WORKSHEET_GRADE,
  WORKSHEET_FEEDBACK,
  WORKSHEET_MAXIMUM,
  WORKSHEET_TIME,
  WORKSHEET_COLUMNS
} WorksheetColumn;

typedef struct {
  Sheet *sheet;
  int columns[WORKSHEET_COLUMNS]; /* -1 for one that it lacks */
} Worksheet;

/* `titles` replaces the English titles, in the order above and separated by commas; or is NULL. */
Worksheet *worksheet_read(const char *path, const char *titles, GError **error);
void worksheet_free(Worksheet *worksheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worksheet, worksheet_free)

/* The number in a row's identifier. */
char *worksheet_participant(const Worksheet *worksheet, const Row *row);

/* Before cohort_match(): gives handins their authors' emails and their times, and the roster its
 * participant numbers. Without a roster, the worksheet is one. */
void worksheet_introduce(const Worksheet *worksheet, Cohort *cohort, GTimeZone *zone);
