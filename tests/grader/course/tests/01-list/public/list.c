#include "words.h"

#include <criterion/criterion.h>

static List *list;

static void make_list(void) {
  list = list_new();
}

static void free_list(void) {
  list_free(list);
  list = NULL;
}

static void add_a_word(void) {
  list_add(list, "pear");
}

TestSuite(list, .init = make_list, .fini = free_list);

Test(list, keeps_a_word, .init = add_a_word) {
  cr_assert_str_eq(list_at(list, 0), "pear");
}

Test(list, keeps_the_order, .init = add_a_word) {
  list_add(list, "lime");
  cr_assert_str_eq(list_at(list, 1), "lime");
}

Test(list, keeps_a_copy) {
  char word[] = "date";
  list_add(list, word);
  word[0] = 'l';
  cr_assert_str_eq(list_at(list, 0), "date");
}
