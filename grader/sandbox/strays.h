/* Without Landlock, a spare user can write wherever everyone can, as in /tmp. What one program
 * leaves there must be gone before the next one starts. */
#pragma once

#include <sys/types.h>
#include <time.h>

/* Removes what `user` has made in those places, at the time `since` or later. */
void strays_remove(uid_t user, time_t since);
