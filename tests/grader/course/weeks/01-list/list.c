#include "words.h"

#include <stdlib.h>

List *list_new(void) {
  TODO();
}

void list_add(List *list, const char *word) {
  TODO();
}

const char *list_at(const List *list, size_t index) {
  TODO();
}

void list_free(List *list) {
  TODO();
}
