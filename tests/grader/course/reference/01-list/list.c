#include "words.h"

#include <stdlib.h>

// @solution
/* The first node holds no word. */
struct List {
  char *word;
  List *next;
};

// @exercise
List *list_new(void) {
  List *list = checked_malloc(sizeof *list);
  list->word = NULL;
  list->next = NULL;
  return list;
}

// @exercise
void list_add(List *list, const char *word) {
  while (list->next != NULL) {
    list = list->next;
  }
  list->next = list_new();
  list->next->word = text_copy(word);
}

// @exercise
const char *list_at(const List *list, size_t index) {
  for (size_t i = 0; i <= index; i++) {
    list = list->next;
    if (list == NULL) {
      return NULL;
    }
  }
  return list->word;
}

// @exercise
void list_free(List *list) {
  while (list != NULL) {
    List *next = list->next;
    free(list->word);
    free(list);
    list = next;
  }
}
