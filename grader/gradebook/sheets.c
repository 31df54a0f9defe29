#include "gradebook/sheets.h"

#include "base/cell.h"
#include "base/files.h"
#include "base/moment.h"
#include "base/store.h"
#include "base/strings.h"
#include "gradebook/changes.h"
#include "gradebook/similarity.h"
#include "score/score.h"

#include <unistd.h>

char *points_text(double points, bool is_known) {
  return is_known ? g_strdup_printf("%.10g", to_hundredths(points)) : g_strdup("");
}

bool gradebook_store(const Gradebook *book, const char *name, const char *text, GError **error) {
  g_autofree char *path = path_join(book->out, name);
  if (text == NULL) {
    unlink(path);
  }
  return text == NULL || store_text(path, text, error);
}

static GPtrArray *cells_of(const char *const *texts) {
  GPtrArray *cells = strings_new();
  for (; *texts != NULL; texts++) {
    strings_add(cells, *texts);
  }
  return cells;
}
#define CELLS(...) cells_of((const char *const[]){__VA_ARGS__, NULL})

static void append_cells(GString *out, GPtrArray *cells) {
  sheet_append_row(out, cells);
  g_ptr_array_unref(cells);
}

static GPtrArray *grade_cells(const Gradebook *book, const Grade *grade) {
  const Student *student = grade->student;
  const Person *person = &student->person;
  const Settlement *settled = &grade->settled;
  bool is_graded = grade->standing == STANDING_GRADED;
  GPtrArray *cells = CELLS(person->id, person->name, person->section, person->email,
                           standing_name(grade->standing));
  g_ptr_array_add(cells, points_text(grade->raw, is_graded));
  g_ptr_array_add(cells, points_text(settled->days_late, is_graded));
  g_ptr_array_add(cells, points_text(settled->penalty, is_graded));
  g_ptr_array_add(cells, points_text(settled->adjustment, settled->has_score));
  g_ptr_array_add(cells, points_text(settled->score, settled->has_score));
  g_ptr_array_add(cells, points_text(book->max_score, true));
  g_ptr_array_add(cells, points_text(grade->correctness, is_graded));
  g_ptr_array_add(cells, points_text(grade->memory, is_graded));
  g_ptr_array_add(cells, points_text(grade->coverage, is_graded));
  strings_add(cells, book->week_numbers);
  gint64 time = student->terms.submitted;
  g_ptr_array_add(cells, time != 0 ? moment_format(time, book->course->late.zone) : g_strdup(""));
  strings_add(cells, student->handin != NULL ? student->handin->label : "");
  g_ptr_array_add(cells, strings_join(student->reasons, "; "));
  g_ptr_array_add(cells, strings_join(student->doubts, " "));
  return cells;
}

/* Without the byte order mark, Excel misreads accents. */
char *sheet_of_grades(const Gradebook *book) {
  GString *out = g_string_new("\uFEFF");
  append_cells(out, CELLS("student", "name", "section", "email", "status", "raw", "late_days",
                          "penalty", "adjustment", "score", "max_score", "correctness", "memory",
                          "coverage", "weeks", "submitted", "submission", "reasons", "notes"));
  FOR_EACH(const Grade, grade, book->grades) {
    append_cells(out, grade_cells(book, grade));
  }
  return g_string_free(out, FALSE);
}

bool sheet_write_canvas(const Gradebook *book, const char *assignment, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_autofree char *most = points_text(book->max_score, true);
  append_cells(out, CELLS("Student", "ID", "Section", assignment));
  append_cells(out, CELLS("Points Possible", "", "", most));
  size_t heading = out->len;
  FOR_EACH(const Grade, grade, book->grades) {
    const Person *person = &grade->student->person;
    g_autofree char *score = points_text(grade->settled.score, true);
    if (person->canvas_id[0] != '\0' && grade->settled.has_score) {
      append_cells(out, CELLS(person->name, person->canvas_id, person->section, score));
    }
  }
  return gradebook_store(book, "canvas.csv", out->len > heading ? out->str : NULL, error);
}

/* Moodle shows a comment as HTML. */
static char *moodle_comment(const Gradebook *book, const Grade *grade) {
  g_autoptr(Result) summary = result_new("");
  summary->total = (Part){grade->raw, book->max_score};
  if (grade->standing == STANDING_GRADED) {
    strings_add_format(summary->notes, "Correctness %g, memory %g, coverage %g.",
                       grade->correctness, grade->memory, grade->coverage);
  }
  result_settle(summary, grade->settled, grade->student->told);
  g_autofree char *text = strings_join(summary->notes, " ");
  return g_markup_escape_text(text, -1);
}

static void fill_row(const Gradebook *book, const Worksheet *worksheet, const Grade *grade,
                     Row *row) {
  double most = 0;
  bool is_scaled =
      cell_number(row_cell(row, worksheet->columns[WORKSHEET_MAXIMUM]), &most) && most > 0;
  double scale = is_scaled ? most / book->max_score : 1;
  g_autofree char *score = points_text(grade->settled.score * scale, true);
  g_autofree char *comment = moodle_comment(book, grade);
  row_set_cell(row, worksheet->columns[WORKSHEET_GRADE], score);
  if (worksheet->columns[WORKSHEET_FEEDBACK] >= 0) {
    row_set_cell(row, worksheet->columns[WORKSHEET_FEEDBACK], comment);
  }
}

bool sheet_write_moodle(const Gradebook *book, Worksheet *worksheet, GError **error) {
  if (worksheet == NULL) {
    return gradebook_store(book, "moodle.csv", NULL, error);
  }
  g_autoptr(GHashTable) scored = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH(Grade, grade, book->grades) {
    if (grade->settled.has_score && grade->student->person.moodle_id[0] != '\0') {
      g_hash_table_insert(scored, (char *)grade->student->person.moodle_id, grade);
    }
  }
  g_autoptr(GString) out = g_string_new("\uFEFF");
  sheet_append_row(out, worksheet->sheet->header->cells);
  FOR_EACH(Row, row, worksheet->sheet->rows) {
    g_autofree char *participant = worksheet_participant(worksheet, row);
    const Grade *grade = g_hash_table_lookup(scored, participant);
    if (grade != NULL) {
      fill_row(book, worksheet, grade, row);
    }
    sheet_append_row(out, row->cells);
  }
  return gradebook_store(book, "moodle.csv", out->str, error);
}

bool sheet_write_changes(const Gradebook *book, GError **error) {
  g_autoptr(GString) out = g_string_new("\uFEFFstudent,name,before,after\n");
  FOR_EACH(const Change, change, book->changes) {
    append_cells(out, CELLS(change->student, change->name, change->before, change->after));
  }
  return gradebook_store(book, "changes.csv", book->changes->len > 0 ? out->str : NULL, error);
}

bool sheet_write_similar(const Gradebook *book, GError **error) {
  g_autoptr(GString) out = g_string_new("\uFEFFpercent,students,found_in\n");
  FOR_EACH(const Resemblance, pair, book->similar) {
    g_autofree char *percent = points_text(pair->percent, true);
    append_cells(out, CELLS(percent, pair->left, pair->right != NULL ? pair->right : "each other"));
  }
  return gradebook_store(book, "similar.csv", book->similar->len > 0 ? out->str : NULL, error);
}
