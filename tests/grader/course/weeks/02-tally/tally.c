#include "words.h"

#include <string.h>

int tally(const List *list, const char *word) {
  TODO();
}
