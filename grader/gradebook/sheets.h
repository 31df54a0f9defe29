/* The CSV files: grades.csv, what Canvas and Moodle import, and two lists. */
#pragma once

#include "gradebook/gradebook.h"

char *sheet_of_grades(const Gradebook *book);

/* Each is written if there is anyone to put in it, and removed otherwise. */
bool sheet_write_canvas(const Gradebook *book, const char *assignment, GError **error);
bool sheet_write_moodle(const Gradebook *book, Worksheet *worksheet, GError **error);
bool sheet_write_changes(const Gradebook *book, GError **error);
bool sheet_write_similar(const Gradebook *book, GError **error);

/* Stores `text` as a file of the gradebook; NULL removes it. */
bool gradebook_store(const Gradebook *book, const char *name, const char *text, GError **error);

/* Such as 81.5; empty unless `is_known`, since a blank is not a zero. */
char *points_text(double points, bool is_known);
