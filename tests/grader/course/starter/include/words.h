/* The whole specification of the course. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

_Noreturn void course_todo(const char *function, const char *file, int line);
#define TODO() course_todo(__func__, __FILE__, __LINE__)

/* Given: malloc that aborts when memory runs out. */
void *checked_malloc(size_t size);

/* Week 1: how many bytes come before the terminator, and a copy for the caller to free. */
size_t text_length(const char *text);
char *text_copy(const char *text);

/* Week 1: a list that keeps copies of its words. list_at gives NULL past the end. */
typedef struct List List;
List *list_new(void);
void list_add(List *list, const char *word);
const char *list_at(const List *list, size_t index);
void list_free(List *list);

/* Week 2: how many times the word is in the list. */
int tally(const List *list, const char *word);
