#include "cohort/adjustments.h"

#include "base/cell.h"
#include "base/moment.h"
#include "base/strings.h"
#include "cohort/directory.h"
#include "cohort/roster.h"

enum { STUDENT, WEEK, EXTENSION, SUBMITTED, POINTS, SCORE, REASON, COLUMNS };
enum { LONGEST_EXTENSION_DAYS = 1000 };

static const char *const titles[COLUMNS] = {"student|id|student id|login|email",
                                            "week",
                                            "extension|extension days|deadline",
                                            "submitted",
                                            "points|adjustment",
                                            "score",
                                            "reason"};

typedef struct {
  Cohort *cohort;
  const Course *course;
  const GPtrArray *weeks;
  const Directory *directory;
  const Sheet *sheet;
  int columns[COLUMNS];
} Reading;

/* A misspelt or repeated title would silently lose its adjustments. */
static bool find_columns(Reading *reading, GError **error) {
  const Sheet *sheet = reading->sheet;
  for (int i = 0; i < COLUMNS; i++) {
    reading->columns[i] = sheet_column(sheet, titles[i]);
  }
  for (int column = 0; column < (int)sheet->header->cells->len; column++) {
    const char *title = row_cell(sheet->header, column);
    bool known = title[0] == '\0' ||
                 sheet_title_is(title, "name|section|email|note|notes|remarks|comment|comments");
    for (int i = 0; i < COLUMNS; i++) {
      known |= reading->columns[i] == column;
    }
    if (!known) {
      return sheet_refuse(sheet, sheet->header, error,
                          "the column '%s' is unknown or repeated; they are student, week, "
                          "extension, submitted, points, score and reason",
                          title);
    }
  }
  return true;
}

static bool read_extension(const char *text, GTimeZone *zone, Terms *terms, GError **error) {
  g_autoptr(GRegex) span = g_regex_new("^(\\+?[0-9]+(?:[.,][0-9]+)?) ?(?:d|days?|(h|hours?))?$",
                                       G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(span, text, 0, &match)) {
    return text[0] == '\0' || moment_parse(text, zone, MOMENT_LATEST, &terms->deadline, error);
  }
  g_autofree char *digits = g_match_info_fetch(match, 1);
  double count = 0;
  bool is_number = cell_number(digits, &count);
  terms->extension = (gint64)(count * (g_match_info_get_match_count(match) > 2 ? HOUR : DAY));
  return (is_number && terms->extension <= (gint64)LONGEST_EXTENSION_DAYS * DAY) ||
         fail_input(error,
                    "%s is not an extension of up to %d days; is it a date that became a number?",
                    text, LONGEST_EXTENSION_DAYS);
}

static bool read_points(const char *text, double *points, GError **error) {
  return text[0] == '\0' || cell_number(text, points) ||
         fail_input(error, "'%s' is not a number of points, such as -2.5", text);
}

static bool read_terms(const Reading *reading, const char *const *cells, Terms *terms,
                       GError **error) {
  GTimeZone *zone = reading->course->late.zone;
  terms->sets_score = cells[SCORE][0] != '\0';
  return read_extension(cells[EXTENSION], zone, terms, error) &&
         (cells[SUBMITTED][0] == '\0' ||
          moment_parse(cells[SUBMITTED], zone, MOMENT_EARLIEST, &terms->submitted, error)) &&
         read_points(cells[POINTS], &terms->points, error) &&
         read_points(cells[SCORE], &terms->score, error);
}

/* Times belong to the work, so they hold for the whole group. Points are one student's. */
static void apply(Student *student, const Terms *given, const char *reason) {
  for (guint i = 0; student->handin != NULL && i < student->handin->students->len; i++) {
    Terms *terms = &((Student *)student->handin->students->pdata[i])->terms;
    terms->deadline = MAX(terms->deadline, given->deadline);
    terms->extension = MAX(terms->extension, given->extension);
    terms->submitted = given->submitted != 0 ? given->submitted : terms->submitted;
  }
  student->terms.points += given->points;
  if (given->sets_score) {
    student->terms.sets_score = true;
    student->terms.score = given->score;
  }
  if (reason[0] != '\0') {
    strings_add(student->reasons, reason);
  }
  if (given->points != 0 || given->sets_score) {
    strings_add(student->told, reason);
  }
}

static bool is_for_this_run(const Reading *reading, const char *text, bool *applies,
                            GError **error) {
  gint64 number = 0;
  *applies = text[0] == '\0';
  if (!*applies && !g_ascii_string_to_signed(text, 10, 0, WEEK_NUMBERS - 1, &number, NULL)) {
    return fail_input(error, "'%s' is not a week's number", text);
  }
  FOR_EACH(const Week, week, reading->weeks) {
    *applies |= week->number == number;
  }
  return true;
}

static bool read_row(const Reading *reading, const char *const *cells, GError **error) {
  Terms terms = {0};
  bool applies = false;
  if (!is_for_this_run(reading, cells[WEEK], &applies, error) ||
      !read_terms(reading, cells, &terms, error)) {
    return false;
  }
  Match match = directory_find_key(reading->directory, cells[STUDENT]);
  if (!applies) {
    return true;
  }
  if (match.student == NULL) {
    return fail_input(error, "'%s' is the id, login or email of %s", cells[STUDENT],
                      match.is_ambiguous ? "more than one student" : "no student");
  }
  bool is_only_a_time =
      cells[EXTENSION][0] == '\0' && cells[POINTS][0] == '\0' && !terms.sets_score;
  if (cells[REASON][0] == '\0' && !is_only_a_time) {
    return fail_input(error, "an extension or a change of points needs a reason");
  }
  if (terms.sets_score && match.student->terms.sets_score) {
    return fail_input(error, "an earlier row already sets the score of %s", cells[STUDENT]);
  }
  if (match.caveat != NULL && !strings_contain(match.student->doubts, match.caveat)) {
    strings_add(match.student->doubts, match.caveat);
  }
  apply(match.student, &terms, cells[REASON]);
  return true;
}

bool adjustments_read(Cohort *cohort, const char *path, const Course *course,
                      const GPtrArray *weeks, GError **error) {
  g_autoptr(Sheet) sheet = sheet_read(path, titles[STUDENT], error);
  g_autoptr(Directory) directory = directory_new(cohort);
  Reading reading = {cohort, course, weeks, directory, sheet, {0}};
  if (sheet == NULL || !find_columns(&reading, error)) {
    return false;
  }
  FOR_EACH(const Row, row, sheet->rows) {
    const char *cells[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
      cells[i] = cohort_text(cohort, row_cell(row, reading.columns[i]));
    }
    g_autoptr(GError) mistake = NULL;
    if (!roster_check_id(sheet, row, cells[STUDENT], error)) {
      return false;
    }
    if (!read_row(&reading, cells, &mistake)) {
      return sheet_refuse(sheet, row, error, "%s", mistake->message);
    }
  }
  return true;
}
