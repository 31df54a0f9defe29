/* The folder that a gradebook is written to. */
#pragma once

#include "base/error.h"

/* Makes the folder, or checks that it is an earlier one of the same weeks, so that nothing else is
 * ever overwritten. */
bool out_folder_prepare(const char *out, const char *week_numbers, const char *download,
                        GError **error);

/* Waits until no other run is writing there. Close the descriptor to let the next one in. */
int out_folder_lock(const char *out, GError **error);
