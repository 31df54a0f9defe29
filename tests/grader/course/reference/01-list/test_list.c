#include "words.h"

#include <criterion/criterion.h>

Test(own, example) {
  cr_assert_eq(text_length("a"), 1);
}

// @solution-below
Test(own, nothing_is_past_the_end) {
  List *list = list_new();
  cr_assert_null(list_at(list, 0));
  list_free(list);
}
