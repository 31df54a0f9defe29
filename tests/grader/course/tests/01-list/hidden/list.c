#include "words.h"

#include <criterion/criterion.h>

Test(list, large_lists_work) {
  List *many = list_new();
  for (int i = 0; i < 500; i++) {
    list_add(many, "x");
  }
  cr_assert_str_eq(list_at(many, 499), "x");
  list_free(many);
}
