/* More tests of lists of buffers. */
#include "check_module.h"
#include "forge/buffers.h"

enum { MOST_ITEMS = 12 };

/* Registers the items 0, 1, 2, ..., of which the module is then the only owner. */
static Module *counting(Module *module, const char *name, int count, bool persistent) {
  SCOPE;
  Tensor *items[MOST_ITEMS] = {0};
  for (int i = 0; i < count; i++) {
    items[i] = make_scalar(i);
  }
  CHECK_OK(module_register_buffer_list(module, name, items, count, persistent));
  return module;
}

static TensorList *read_list(const Module *module, const char *name, int64_t expected_count) {
  TensorList *list = module_buffer_list(module, name);
  CHECK_OK(list);
  CHECK_INT(list->count, expected_count);
  return list;
}

Test(buffer_list, a_longer_list_registers_new_items,
     .description = "The new items are as persistent as the list.") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 1, false);
  Tensor *items[] = {make_scalar(7), make_scalar(8), make_scalar(9)};
  CHECK_OK(module_assign_buffer_list(module, "h", items, 3));
  CHECK_ENTRIES(module, "h, _h_0, _h_1, _h_2");
  CHECK_SAME(read_list(module, "h", 3)->items[2], items[2]);
  CHECK_FALSE(ENTRY(module, "h")->persistent);
  CHECK_FALSE(ENTRY(module, "_h_0")->persistent);
  CHECK_FALSE(ENTRY(module, "_h_2")->persistent);
}

Test(buffer_list, registering_again_leaves_no_tail,
     .description = "Registering can shorten a list too, down to nothing.") {
  SCOPE;
  Module *module = counting(make_holder(), "h", MOST_ITEMS, false);
  Tensor *last = scope_hold(HELD(module, "_h_11"));
  CHECK_VALUES(last, 11);
  counting(module, "h", 1, true);
  CHECK_ENTRIES(module, "h, _h_0");
  CHECK_REFS(last, 1);
  CHECK_TRUE(ENTRY(module, "_h_0")->persistent);
  CHECK_OK(module_register_buffer_list(module, "h", NULL, 0, true));
  CHECK_ENTRIES(module, "h");
  read_list(module, "h", 0);
}

Test(buffer_list, each_list_has_its_own_length, .description = "Where do you keep the length?") {
  SCOPE;
  Module *first = counting(make_holder(), "h", 3, true);
  Module *second = counting(counting(make_holder(), "h", 1, true), "h_1", 2, true);
  read_list(first, "h", 3);
  read_list(second, "h", 1);
  CHECK_OK(module_assign_buffer_list(first, "h", NULL, 0) &&
           module_assign_buffer_list(second, "h", NULL, 0));
  CHECK_ENTRIES(first, "h");
  CHECK_ENTRIES(second, "h, h_1, _h_1_0, _h_1_1");
}

Test(buffer_list, items_may_trade_places,
     .description = "Who owns an old item once its entry has been replaced?") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 3, true);
  Tensor *items[] = {HELD(module, "_h_2"), HELD(module, "_h_0")};
  CHECK_OK(module_assign_buffer_list(module, "h", items, 2));
  CHECK_VALUES(HELD(module, "_h_0"), 2);
  CHECK_VALUES(HELD(module, "_h_1"), 0);
}

Test(buffer_list, items_keep_their_places,
     .description = "A name that is set again does not move to the end.") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 2, true);
  CHECK_OK(module_register_buffer(module, "after", make_scalar(0), true));
  CHECK_ENTRIES(counting(module, "h", 3, true), "h, _h_0, _h_1, after, _h_2");
}

Test(buffer_list, a_list_that_was_read_is_a_snapshot,
     .description = "The list reads the buffers as they are now, and then owns what it read.") {
  SCOPE;
  TensorList *list = NULL;
  {
    SCOPE;
    Module *module = counting(make_holder(), long_name(), 2, true);
    CHECK_OK(module_assign_buffer(module, module->entries->items[2].name, make_scalar(9)));
    list = scope_export(read_list(module, long_name(), 2));
  }
  CHECK_REFS(list->items[1], 1);
  CHECK_VALUES(list->items[0], 0);
  CHECK_VALUES(list->items[1], 9);
}

Test(buffer_list, a_failure_changes_nothing,
     .description = "Do you check every tensor, and the name, before you set the first entry?") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 3, true);
  Tensor *good = make_scalar(9);
  CHECK_FAILS(
      module_assign_buffer_list(module, "h", (Tensor *[]){good, trainable(make_scalar(9))}, 2),
      ERROR_VALUE);
  CHECK_PASSES_ERROR_ON(
      module_register_buffer_list(module, "h", (Tensor *[]){good, NULL}, 2, true));
  CHECK_PASSES_ERROR_ON(module_register_buffer_list(NULL, "h", &good, 1, true));
  CHECK_FAILS(module_register_buffer_list(module, "h", &good, -1, true), ERROR_VALUE);
  CHECK_FAILS(module_register_buffer_list(module, "", &good, 1, true), ERROR_VALUE);
  CHECK_FAILS(module_assign_buffer_list(module, "absent", &good, 1), ERROR_KEY, "absent");
  CHECK_ENTRIES(module, "h, _h_0, _h_1, _h_2");
  CHECK_VALUES(read_list(module, "h", 3)->items[0], 0);
}

Test(buffer_list, reading_fails_on_a_missing_item,
     .description = "What happens to the items that you have retained so far?") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 3, true);
  CHECK_OK(module_remove(module, "_h_1"));
  {
    SCOPE;
    CHECK_FAILS(module_buffer_list(module, "h"), ERROR_KEY, "_h_1");
    CHECK_FAILS(module_buffer_list(module, "_h_0"), ERROR_TYPE, "_h_0");
  }
  CHECK_REFS(HELD(module, "_h_0"), 1);
}

Test(buffer_list, checks_the_first_tensor_too, .description = "Where does your check begin?") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 2, true);
  Tensor *bad = trainable(make_scalar(9));
  CHECK_FAILS(module_register_buffer_list(module, "h", &bad, 1, true), ERROR_VALUE);
  CHECK_PASSES_ERROR_ON(module_register_buffer_list(module, "h", (Tensor *[]){NULL}, 1, true));
  read_list(module, "h", 2);
}

Test(buffer_list, removes_only_what_were_its_items,
     .description = "A buffer may be named like an item that the list never had.") {
  SCOPE;
  Module *module = counting(make_holder(), "h", 2, true);
  CHECK_OK(module_register_buffer(module, "_h_2", make_scalar(9), true));
  CHECK_ENTRIES(counting(module, "h", 1, true), "h, _h_0, _h_2");
}
