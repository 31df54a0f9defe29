#include "words.h"

#include <criterion/criterion.h>

Test(tally, counts_repeats) {
  List *list = list_new();
  list_add(list, "a");
  list_add(list, "b");
  list_add(list, "a");
  cr_assert_eq(tally(list, "a"), 2);
  list_free(list);
}
