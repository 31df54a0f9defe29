/* Writes XML and HTML in which every argument is escaped, so that a student's text stays text. */
#pragma once

#include <glib.h>

void markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
