#include "cohort/roster.h"

#include "base/strings.h"

#define ID_TITLES "id|student id|sid|student number|id number|user id"
#define LOGIN_TITLES "login|login id|sis login id|username|user name|netid|github|github username"
#define EMAIL_TITLES "email|email address|mail"

typedef struct {
  int id, other_id, login, email, canvas_id, moodle_id, name, first_name, last_name, section, group;
} Columns;

static bool holds_names(const Sheet *sheet, int column) {
  FOR_EACH(const Row, row, sheet->rows) {
    if (strchr(row_cell(row, column), ' ') != NULL) {
      return true;
    }
  }
  return false;
}

static Columns find_columns(const Sheet *sheet) {
  Columns columns = {
      .id = sheet_column(sheet, ID_TITLES),
      .other_id = sheet_column(sheet, "sis user id"),
      .login = sheet_column(sheet, LOGIN_TITLES),
      .email = sheet_column(sheet, EMAIL_TITLES),
      .canvas_id = sheet_column(sheet, "canvas id|canvas user id"),
      .moodle_id = sheet_column(sheet, "moodle id"),
      .name = sheet_column(sheet, "name|full name|student name"),
      .first_name = sheet_column(sheet, "first name|given name"),
      .last_name = sheet_column(sheet, "last name|surname|family name"),
      .section = sheet_column(sheet, "section|sections|section name"),
      .group = sheet_column(sheet, "group|team|group name"),
  };
  int student = sheet_column(sheet, "student");
  int *meant = columns.id >= 0 || holds_names(sheet, student) ? &columns.name : &columns.id;
  *meant = *meant >= 0 ? *meant : student;
  /* Canvas's own export calls its number ID. */
  if (columns.canvas_id < 0 && sheet_column(sheet, "sis user id|sis login id") >= 0) {
    columns.canvas_id = sheet_column(sheet, "id");
  }
  return columns;
}

bool roster_check_id(const Sheet *sheet, const Row *row, const char *id, GError **error) {
  return !g_regex_match_simple("^[0-9]([.,][0-9]+)?E\\+[0-9]+$", id, G_REGEX_CASELESS, 0) ||
         sheet_refuse(sheet, row, error,
                      "a spreadsheet has rounded the id %s; format the column as text", id);
}

static Person read_person(Cohort *cohort, const Row *row, const Columns *columns) {
  g_autofree char *joined =
      g_strjoin(" ", row_cell(row, columns->first_name), row_cell(row, columns->last_name), NULL);
  return (Person){
      .id = cohort_text(cohort, row_cell(row, columns->id)),
      .other_id = cohort_text(cohort, row_cell(row, columns->other_id)),
      .login = cohort_text(cohort, row_cell(row, columns->login)),
      .email = cohort_text(cohort, row_cell(row, columns->email)),
      .canvas_id = cohort_text(cohort, row_cell(row, columns->canvas_id)),
      .moodle_id = cohort_text(cohort, row_cell(row, columns->moodle_id)),
      .name = cohort_text(cohort, columns->name >= 0 ? row_cell(row, columns->name) : joined),
      .section = cohort_text(cohort, row_cell(row, columns->section)),
      .group = cohort_text(cohort, row_cell(row, columns->group)),
  };
}

static bool is_same_person(const Person *left, const Person *right) {
  return g_str_equal(left->name, right->name) && g_str_equal(left->login, right->login) &&
         g_str_equal(left->email, right->email);
}

/* A row that adds no student is fine if it is one of Canvas's own, or repeats someone. */
static bool read_row(Cohort *cohort, const Sheet *sheet, const Row *row, const Person *person,
                     GHashTable *seen, GError **error) {
  Student *student = cohort_add_student(cohort, person);
  const char *id = student->person.id;
  g_autofree char *key = g_utf8_casefold(id, -1);
  const Student *earlier = g_hash_table_lookup(seen, key);
  if (id[0] != '\0' && earlier == NULL) {
    g_hash_table_insert(seen, g_steal_pointer(&key), student);
    return roster_check_id(sheet, row, id, error) &&
           roster_check_id(sheet, row, person->other_id, error);
  }
  g_ptr_array_remove_index(cohort->students, cohort->students->len - 1);
  if (earlier != NULL) {
    return is_same_person(&earlier->person, person) ||
           sheet_refuse(sheet, row, error, "%s is also someone else's id", id);
  }
  return person->name[0] == '\0' || sheet_title_is(person->name, "points possible") ||
         sheet_refuse(sheet, row, error, "%s has no id, login or email", person->name);
}

bool roster_read(Cohort *cohort, const char *path, GError **error) {
  g_autoptr(Sheet) sheet =
      sheet_read(path, ID_TITLES "|student|" LOGIN_TITLES "|" EMAIL_TITLES, error);
  if (sheet == NULL) {
    return false;
  }
  Columns columns = find_columns(sheet);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH(const Row, row, sheet->rows) {
    Person person = read_person(cohort, row, &columns);
    if (!read_row(cohort, sheet, row, &person, seen, error)) {
      return false;
    }
  }
  cohort->has_roster = true;
  return cohort->students->len > 0 ||
         sheet_refuse(sheet, sheet->header, error, "no student is listed");
}
