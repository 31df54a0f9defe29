#include "words.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(text, counts_bytes, .description = "Does the terminator count?") {
  cr_assert_eq(text_length("plum"), 4, "expected  4\ngot       %zu", text_length("plum"));
}

Test(text, copies) {
  char *copy = text_copy("fig");
  cr_assert_str_eq(copy, "fig");
  free(copy);
}
