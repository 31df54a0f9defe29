/* Readings in long format, and reading them from a CSV file. Given.
 *
 * Each row says when and where some features were read:
 *
 *   date        location   rain   wind
 *   2024-01-31  Oslo       0.4    3.1
 *   2024-01-31  Bergen     12.5
 *
 * In a Table all of these are numbers, which sort as the originals do. */
#pragma once

#include <stdbool.h>

#include "forge/object.h"

/* A plain value that borrows its arrays. Rows come in any order. */
typedef struct {
  int64_t row_count;
  int axis_count;
  int feature_count;
  const char *const *axis_names; /* [axis_count] */
  const double *times;           /* [row_count]; each is finite */
  const double *coordinates;     /* [row_count, axis_count]; each is finite */
  const double *readings;        /* [row_count, feature_count]; NAN stands for an absent one */
  const int64_t *lines;          /* [row_count], or NULL; read it through table_line */
} Table;

/* The line of the file that a row came from, for messages. Without a file, row 0 is line 1. */
static inline int64_t table_line(const Table *table, int64_t row) {
  return table->lines != NULL ? table->lines[row] : row + 1;
}

enum { CSV_MAX_BYTES = 32 << 20, CSV_MAX_COLUMNS = 1000, CSV_MAX_TITLE_ROWS = 50 };

/* Column names match whatever their letter case, and a space, '_' and '-' count as the same. */
typedef struct {
  const char *time;        /* the name of the column of dates or numbers */
  const char *axes;        /* names between commas, or NULL for none */
  const char *features;    /* names between commas, or NULL for every other column of numbers */
  const char *date_format; /* for strptime, such as "%d/%m/%Y", or NULL to work it out */
  char decimal_mark;       /* '.' or ',', or 0 to work it out */
} CsvOptions;

typedef struct {
  Table table;
  const char *const *feature_names; /* [table.feature_count], in alphabetical order */
  const char *const *ignored_names; /* [ignored_count]: the named columns that were not used */
  int ignored_count;
} CsvTable;

/* Reads a CSV file as spreadsheets save it. A date becomes seconds since 1970, and a coordinate
 * that is text becomes its position among the column's sorted labels. The arrays last until the
 * current scope ends.
 *
 * Fails, with a message that has the path and, where there is one, the line, with
 *   ERROR_IO     if the file cannot be read, is not CSV text or is past a limit above
 *   ERROR_KEY    if a column is missing, or is named twice
 *   ERROR_VALUE  if there is no row or no feature, or a cell is unreadable or ambiguous */
bool table_read_csv(const char *path, CsvOptions options, CsvTable *result);
