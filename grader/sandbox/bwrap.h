/* The command line that starts a program under bubblewrap. */
#pragma once

#include "sandbox/view.h"

/* The words that go before the program's own. It works in the folder `box`. */
GPtrArray *bwrap_words(const View *view, bool with_data, const char *box);
