/* An ordered map from names to objects. The contracts are in forge/dict.h. */
#include <string.h>

#include "forge/dict.h"

Dict *dict_new(void) {
  TODO();
}

bool dict_contains(const Dict *dict, const char *name) {
  TODO();
}

void *dict_get(const Dict *dict, const char *name) {
  TODO();
}

bool dict_set(Dict *dict, const char *name, void *value) {
  TODO();
}

bool dict_remove(Dict *dict, const char *name) {
  TODO();
}
