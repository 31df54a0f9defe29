#include "words.h"

// @solution
#include <string.h>

// @exercise
size_t text_length(const char *text) {
  size_t length = 0;
  while (text[length] != '\0') {
    length++;
  }
  return length;
}

// @solution
static char *private_duplicate(const char *text, size_t size) {
  return memcpy(checked_malloc(size), text, size);
}

// @exercise
char *text_copy(const char *text) {
  return private_duplicate(text, text_length(text) + 1);
}
