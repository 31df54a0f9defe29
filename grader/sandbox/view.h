/* What a sandboxed program can read outside its box: the tools' own folders, less any secret that
 * lies among them. Both kinds of sandbox show this same view. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Except in `links`, no path passes through a symbolic link. */
typedef struct {
  GPtrArray *tools;   /* programs, libraries and headers */
  GPtrArray *data;    /* such as /usr/share, which a compiler does not need */
  GPtrArray *links;   /* other names by which tools reach those folders, such as /lib */
  GPtrArray *secrets; /* wherever they lie */
  char *search_path;  /* the PATH inside */
} View;

/* Shows the system's tools and the named `programs`. If there are `secrets`, then any other course
 * or class folder that lies among the tools is one too. */
View *view_new(const GPtrArray *programs, const GPtrArray *secrets);
void view_free(View *view);

/* Adds a secret, if it lies in what is shown. */
void view_hide(View *view, const char *path);

bool view_has_secret_below(const View *view, const char *folder);

/* The folders and files that are shown. */
GPtrArray *view_shown(const View *view, bool with_data);

/* Whether `path` is one of `folders` or lies in one. */
bool path_is_within_any(const char *path, const GPtrArray *folders);

/* The fewest folders and files that cover what is shown and hold no secret, for a sandbox that can
 * allow paths but cannot deny them. */
GPtrArray *view_without_secrets(const View *view, bool with_data);
