/* Strings, and lists and sets of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Visits the items of a GPtrArray, none of which may be NULL. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot stand in parentheses
#define FOR_EACH(Type, item, array)                                                                \
  for (Type **item##_at = (Type **)(array)->pdata, *item;                                          \
       item##_at != (Type **)(array)->pdata + (array)->len && (item = *item##_at) != NULL;         \
       item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

/* A list that owns its strings. */
GPtrArray *strings_new(void);
void strings_add(GPtrArray *strings, const char *text);
void strings_add_format(GPtrArray *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);
void strings_add_all(GPtrArray *strings, const GPtrArray *more);

/* Adds each word of `text`. */
void strings_add_words(GPtrArray *strings, const char *text);
void strings_remove_all(GPtrArray *strings, GHashTable *unwanted);
void strings_sort(GPtrArray *strings);
bool strings_contain(const GPtrArray *strings, const char *text);

/* Whether one of the `patterns`, with their * and ?, matches. */
bool strings_match(const GPtrArray *patterns, const char *text);
char *strings_join(const GPtrArray *strings, const char *separator);

/* Frees `*text` and puts the formatted string there, which may be made from the old one. */
void text_set(char **text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Untrusted text made safe to show: valid UTF-8, with no control character but newline and tab,
 * cut after about `limit` bytes. */
char *text_printable(const char *text, size_t limit);

/* The same on one line, for names. */
char *text_printable_name(const char *text);

/* Line `number` of `text`, counting from 1, or NULL. */
char *text_line(const char *text, int number);

/* A saved file as UTF-8 with plain newlines and no byte order mark. NULL if it is not text. */
char *text_decode(GBytes *saved);

/* Only the letters and digits, in one case. */
char *text_letters(const char *text);

char *text_sha256(const char *text);

/* "s", unless `count` is one. */
const char *plural(size_t count);
