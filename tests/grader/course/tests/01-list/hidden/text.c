#include "words.h"

#include <criterion/criterion.h>

Test(text, counts_a_long_word, .description = "Is there a longest word?") {
  size_t length = text_length("confidential");
  cr_assert_eq(length, 12, "confidential has 12 bytes, not %zu", length);
}
