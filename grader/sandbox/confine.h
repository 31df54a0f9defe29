/* What a child process does to itself between fork and exec, where bubblewrap cannot start. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* A compiled seccomp filter, or NULL. It leaves no way to another process but Unix sockets. */
GBytes *confine_filter_new(void);

/* Whether the kernel has Landlock, without which confine_files() does nothing. */
bool confine_has_landlock(void);

/* These run in the child, and end it if they fail. */
void confine_to_user(uid_t user);
void confine_system_calls(GBytes *filter);

/* Leaves the `readable` paths, and the working folder as the only place to write. */
void confine_files(const GPtrArray *readable);
