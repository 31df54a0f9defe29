/* Writes XML and HTML in which every argument is escaped, so that a student's text stays text. */
#pragma once

#include <glib.h>

void markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Everything up to the title. `policy` and `style` are trusted, and add to those of every page. */
void markup_open_page(GString *out, const char *policy, const char *style);
