#include "words.h"

#include <stdlib.h>

void *checked_malloc(size_t size) {
  void *block = malloc(size);
  if (block == NULL) {
    abort();
  }
  return block;
}
