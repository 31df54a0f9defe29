#include "words.h"

#include <string.h>

// @exercise
int tally(const List *list, const char *word) {
  int count = 0;
  for (size_t i = 0; list_at(list, i) != NULL; i++) {
    count += strcmp(list_at(list, i), word) == 0;
  }
  return count;
}
