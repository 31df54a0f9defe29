#include "cohort/worksheet.h"

#include "base/moment.h"
#include "base/strings.h"
#include "cohort/directory.h"

void worksheet_free(Worksheet *worksheet) {
  g_clear_pointer(&worksheet->sheet, sheet_free);
  g_free(worksheet);
}

Worksheet *worksheet_read(const char *path, const char *titles, GError **error) {
  const char *wanted[WORKSHEET_COLUMNS] = {"Identifier", "Grade", "Feedback comments",
                                           "Maximum grade", "Last modified (submission)"};
  g_auto(GStrv) given = g_strsplit(titles != NULL ? titles : "", ",", WORKSHEET_COLUMNS);
  guint named = g_strv_length(given);
  for (guint i = 0; i < named; i++) {
    wanted[i] = given[i];
  }
  g_autoptr(Worksheet) worksheet = g_new0(Worksheet, 1);
  worksheet->sheet = sheet_read(path, wanted[WORKSHEET_IDENTIFIER], error);
  for (guint i = 0; worksheet->sheet != NULL && i < WORKSHEET_COLUMNS; i++) {
    worksheet->columns[i] = sheet_column(worksheet->sheet, wanted[i]);
    if (worksheet->columns[i] < 0 &&
        (i <= WORKSHEET_GRADE || (i < named && wanted[i][0] != '\0'))) {
      sheet_refuse(worksheet->sheet, worksheet->sheet->header, error,
                   "there is no column '%s'; name the columns with --worksheet-columns", wanted[i]);
      return NULL;
    }
  }
  if (worksheet->sheet == NULL) {
    g_prefix_error(
        error,
        "cannot use the worksheet (--worksheet-columns names its columns in another language): ");
    return NULL;
  }
  return g_steal_pointer(&worksheet);
}

char *worksheet_participant(const Worksheet *worksheet, const Row *row) {
  const char *cell = row_cell(row, worksheet->columns[WORKSHEET_IDENTIFIER]);
  cell += strcspn(cell, "0123456789");
  return g_strndup(cell, strspn(cell, "0123456789"));
}

/* An address is known by its looks, in any language. */
static const char *email_in(const Row *row) {
  FOR_EACH(const char, cell, row->cells) {
    if (strchr(cell, '@') != NULL && g_regex_match_simple("^[^@\\s]+@[^@\\s]+$", cell, 0, 0)) {
      return cell;
    }
  }
  return "";
}

static Person *read_person(const Worksheet *worksheet, Cohort *cohort, const Row *row) {
  g_autofree char *participant = worksheet_participant(worksheet, row);
  Person *person = cohort_add_person(cohort);
  person->moodle_id = cohort_text(cohort, participant);
  person->email = cohort_text(cohort, email_in(row));
  person->id = cohort_text(cohort, row_cell(row, sheet_column(worksheet->sheet, "id number")));
  person->name = cohort_text(cohort, row_cell(row, worksheet->columns[WORKSHEET_IDENTIFIER] + 1));
  return person;
}

static GHashTable *handins_by_participant(const Cohort *cohort) {
  GHashTable *handins = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH(Handin, handin, cohort->handins) {
    FOR_EACH(const Person, author, handin->authors) {
      g_hash_table_insert(handins, (char *)author->moodle_id, handin);
    }
  }
  return handins;
}

/* Moodle writes a dash where it has no time. */
static void read_time(Cohort *cohort, const char *cell, GTimeZone *zone, Handin *handin) {
  g_autoptr(GError) mistake = NULL;
  if (cell[0] != '\0' && !g_str_equal(cell, "-") &&
      !moment_parse(cell, zone, MOMENT_EARLIEST, &handin->time, &mistake)) {
    handin->time_mistake = cohort_text(cohort, mistake->message);
  }
}

void worksheet_introduce(const Worksheet *worksheet, Cohort *cohort, GTimeZone *zone) {
  g_autoptr(Directory) directory = directory_new(cohort);
  g_autoptr(GHashTable) handins = handins_by_participant(cohort);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH(const Row, row, worksheet->sheet->rows) {
    Person *person = read_person(worksheet, cohort, row);
    if (person->moodle_id[0] == '\0' || !g_hash_table_add(seen, (char *)person->moodle_id)) {
      continue;
    }
    Handin *handin = g_hash_table_lookup(handins, person->moodle_id);
    if (handin != NULL) {
      handin->authors->pdata[0] = person;
      read_time(cohort, row_cell(row, worksheet->columns[WORKSHEET_TIME]), zone, handin);
    }
    Match match = directory_find_person(directory, person);
    if (!cohort->has_roster) {
      Person *listed = &cohort_add_student(cohort, person)->person;
      listed->other_id = person->id;
      listed->id = person->moodle_id;
    } else if (match.student != NULL && match.caveat == NULL) {
      match.student->person.moodle_id = person->moodle_id;
    }
  }
  cohort->has_roster = true;
}
