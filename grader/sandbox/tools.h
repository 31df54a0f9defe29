/* Where the user keeps the compiler, Valgrind and the other tools. On a cluster, or with conda,
 * they lie outside the system's folders, and only the user's environment leads to them. */
#pragma once

#include <glib.h>

/* The user's settings, as NAME=value, that say where tools find headers and libraries. They are
 * all that a started program inherits. */
GPtrArray *tools_variables(void);

/* The folders that those settings name, and those in FORGE_TOOL_FOLDERS. */
GPtrArray *tools_named_folders(void);

/* The absolute folders of the user's PATH, followed by the system's. */
GPtrArray *tools_search_path(void);

/* The absolute path of a program on that search path, or NULL. */
char *tools_find(const char *program);
