/* Tests of lists of buffers. */
#include "check_module.h"
#include "forge/buffers.h"

static Module *with_history(void) {
  Module *module = make_holder();
  Tensor *items[] = {make_scalar(1), make_scalar(2)};
  CHECK_OK(module_register_buffer_list(module, "history", items, 2, true));
  return module;
}

Test(buffer_list, items_are_buffers,
     .description = "The list is one entry, and each item is another.") {
  SCOPE;
  Module *module = with_history();
  CHECK_ENTRIES(module, "history, _history_0, _history_1");
  CHECK_INT(ENTRY(module, "history")->kind, ENTRY_BUFFER_LIST);
  CHECK_INT(ENTRY(module, "history")->length, 2);
  CHECK_INT(ENTRY(module, "_history_1")->kind, ENTRY_BUFFER);
  CHECK_VALUES(HELD(module, "_history_1"), 2);
}

Test(buffer_list, reads_as_a_list,
     .description = "How many bytes does a struct with a flexible array need?") {
  SCOPE;
  Module *module = with_history();
  TensorList *list = module_buffer_list(module, "history");
  CHECK_OK(list);
  CHECK_INT(list->count, 2);
  CHECK_SAME(list->items[0], HELD(module, "_history_0"));
  CHECK_SAME(list->items[1], HELD(module, "_history_1"));
}

Test(buffer_list, a_shorter_list_leaves_no_tail,
     .description = "What becomes of the last item of the old list?") {
  SCOPE;
  Module *module = with_history();
  CHECK_OK(module_assign_buffer_list(module, "history", (Tensor *[]){make_scalar(5)}, 1));
  CHECK_ENTRIES(module, "history, _history_0");
  CHECK_VALUES(HELD(module, "_history_0"), 5);
}
