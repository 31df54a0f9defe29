/* Turns a reference file into the stub that students get. docs/writing-a-week.md has the marks. */
#pragma once

#include "base/error.h"

/* Fails, naming `path` and the line, on a mark that it cannot follow: a guess could leak a
 * solution. */
char *stub_from_reference(const char *text, const char *path, GError **error);
