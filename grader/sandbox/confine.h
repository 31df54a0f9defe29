/* What a child process does to itself between fork and exec, where bubblewrap cannot start. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The system folders that a sandboxed program may read, ending with NULL. */
extern const char *const system_folders[];

/* A compiled seccomp filter that leaves only Unix sockets, or NULL. */
GBytes *confine_filter_new(void);

/* These run in the child, and end it if they fail. */
void confine_to_user(uid_t user);
void confine_system_calls(GBytes *filter);

/* Hides all but the system and the working folder, if the kernel has Landlock. */
void confine_files(void);
