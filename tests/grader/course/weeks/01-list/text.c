#include "words.h"

size_t text_length(const char *text) {
  TODO();
}

char *text_copy(const char *text) {
  TODO();
}
