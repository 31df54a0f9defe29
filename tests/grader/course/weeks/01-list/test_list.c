#include "words.h"

#include <criterion/criterion.h>

Test(own, example) {
  cr_assert_eq(text_length("a"), 1);
}
