#include "cohort/amend.h"

#include "base/strings.h"
#include "cohort/amend_score.h"
#include "cohort/amend_times.h"
#include "cohort/directory.h"
#include "cohort/people.h"

typedef struct {
  Cohort *cohort;
  const Directory *directory;
  GHashTable *effects;         /* of the rows so far, to notice one that was pasted twice */
  GHashTable *timed;           /* the WeekTerms to which a row has given a time */
  GHashTable *private_reasons; /* "id reason" for every extension, of any week */
} Amending;

static bool has_week(const GPtrArray *weeks, int number) {
  FOR_EACH(const Week, week, weeks) {
    if (week->number == number) {
      return true;
    }
  }
  return false;
}

/* ---- Reasons ---- */

static char *reason_key(const Student *student, const char *reason) {
  return g_strjoin(" ", student->person.id, reason, NULL);
}

/* An extension's reason may be an illness or worse, and reports get passed around. */
static void hide_reason(const Amending *amending, const Adjustment *adjustment) {
  Match match =
      directory_match_key(amending->directory, people_id(amending->cohort, adjustment->key));
  FOR_EACH(const Student, student, match.students) {
    g_hash_table_add(amending->private_reasons, reason_key(student, adjustment->reason));
  }
}

static void give_reason(const Amending *amending, const Adjustment *adjustment) {
  if (adjustment->reason[0] == '\0') {
    return;
  }
  const char *reason = cohort_text(amending->cohort, adjustment->reason);
  g_autofree char *key = reason_key(adjustment->student, adjustment->reason);
  strings_add(adjustment->student->reasons, reason);
  if (adjustment_changes_score(adjustment) &&
      !g_hash_table_contains(amending->private_reasons, key)) {
    strings_add(adjustment->student->told, reason);
  }
}

/* ---- Rows ---- */

static bool is_repeat(const Amending *amending, const Adjustment *adjustment) {
  g_autofree char *reason = g_utf8_casefold(adjustment->reason, -1);
  char *effect = g_strdup_printf(
      "%p %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %d %g %g %s",
      (void *)amendment_for(adjustment), adjustment->extension, adjustment->extended_to.seconds,
      adjustment->submitted.seconds, adjustment->amendment.sets_score, adjustment->amendment.score,
      adjustment->amendment.points, reason);
  return !g_hash_table_add(amending->effects, effect);
}

static bool apply_to_student(const Amending *amending, const Adjustment *adjustment,
                             GError **error) {
  bool needs_reason = adjustment->extends || adjustment_changes_score(adjustment);
  if (needs_reason && adjustment->reason[0] == '\0') {
    return fail_input(error, "an extension or a change of points needs a reason");
  }
  if (is_repeat(amending, adjustment)) {
    adjustment->input->unused = "It repeats an earlier row.";
    student_doubt(adjustment->student,
                  "%s repeats an earlier row, so it counts once. To count both, give them "
                  "different reasons.",
                  adjustment->input->source);
    return true;
  }
  if (!needs_reason && !moment_is_known(adjustment->submitted)) {
    adjustment->input->unused = "It changes nothing.";
    student_doubt(adjustment->student, "%s changes nothing; is a cell missing?",
                  adjustment->input->source);
  }
  give_reason(amending, adjustment);
  return amend_times(amending->cohort, adjustment, amending->timed, error) &&
         amend_score(amending->cohort, adjustment, error);
}

static bool apply_row(const Amending *amending, Adjustment *adjustment, GError **error) {
  Input *input = adjustment->input;
  Cohort *cohort = amending->cohort;
  const char *key = people_id(cohort, adjustment->key);
  Match match = directory_match_key(amending->directory, key);
  Student *student = only_student(match.students);
  if (student != NULL) {
    g_ptr_array_add(input->students, student);
  }
  if (adjustment->week != ANY_WEEK && !has_week(cohort->weeks, adjustment->week)) {
    input->unused = "It is for another week.";
    if (!has_week(cohort->course->weeks, adjustment->week)) {
      strings_add_format(cohort->doubts, "%s is for week %d, which the course does not have.",
                         input->source, adjustment->week);
    }
    return true;
  }
  if (key[0] == '\0') {
    return fail_input(error, "the row names no student");
  }
  if (match.students->len > 1) {
    return fail_input(error, "'%s' is the id, login or email of more than one student", key);
  }
  /* The student may have left the course, which must not hold up everyone else's grade. */
  if (student == NULL) {
    input->unused = "It is for no student of this class.";
    strings_add_format(cohort->doubts,
                       "%s was not applied: '%s' is the id, login or email of no student.",
                       input->source, key);
    return true;
  }
  if (match.caveat != NULL) {
    student_doubt(student, "%s: %s", input->source, match.caveat);
  }
  adjustment->student = student;
  return apply_to_student(amending, adjustment, error);
}

bool cohort_amend(Cohort *cohort, const char *adjustments_path, GError **error) {
  g_autoptr(Sheet) sheet = adjustment_sheet_read(adjustments_path, error);
  if (sheet == NULL) {
    return false;
  }
  g_autoptr(GArray) adjustments = adjustments_parse(sheet, cohort->course->late.zone, error);
  if (adjustments == NULL) {
    return false;
  }
  g_autoptr(Directory) directory = directory_new(cohort);
  g_autoptr(GHashTable) effects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) timed = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Amending amending = {cohort, directory, effects, timed, reasons};

  for (guint i = 0; i < adjustments->len; i++) {
    const Adjustment *adjustment = &g_array_index(adjustments, Adjustment, i);
    if (adjustment->extends) {
      hide_reason(&amending, adjustment);
    }
  }
  for (guint i = 0; i < adjustments->len; i++) {
    Adjustment *adjustment = &g_array_index(adjustments, Adjustment, i);
    adjustment->input = cohort_add_row(cohort, INPUT_ADJUSTMENT, sheet, adjustment->row);
    g_autoptr(GError) mistake = NULL;
    if (!apply_row(&amending, adjustment, &mistake)) {
      return sheet_refuse(sheet, adjustment->row, error, "%s", mistake->message);
    }
  }
  return true;
}
