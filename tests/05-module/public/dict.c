/* Tests of the ordered map. */
#include "check_module.h"

Test(dict, keeps_the_order_of_first_setting,
     .description = "New names go to the end, whatever their spelling.") {
  SCOPE;
  Dict *dict = dict_new();
  CHECK_NAMES(dict, "");
  Tensor *value = make_scalar(1);
  CHECK_OK(dict_set(dict, "weight", value));
  CHECK_OK(dict_set(dict, "bias", make_scalar(2)));
  CHECK_NAMES(dict, "weight, bias");
  CHECK_SAME(ITEM(dict, "weight"), value);
}

Test(dict, looks_up_by_name,
     .description = "Two strings with the same letters need not have the same address.") {
  SCOPE;
  Dict *dict = dict_new();
  Tensor *value = make_scalar(1);
  CHECK_OK(dict_set(dict, "bias", value));
  char name[] = "bias";
  CHECK_TRUE(dict_contains(dict, name));
  CHECK_SAME(dict_get(dict, name), value);
  CHECK_FALSE(dict_contains(dict, "gain"));
  CHECK_FAILS(dict_get(dict, "gain"), ERROR_KEY, "gain");
}

Test(dict, setting_again_replaces,
     .description = "What happens to the old value, and to the place of the name?") {
  SCOPE;
  Tensor *old = make_scalar(1);
  Tensor *fresh = make_scalar(2);
  {
    SCOPE;
    Dict *dict = dict_new();
    CHECK_OK(dict_set(dict, "a", old) && dict_set(dict, "b", fresh));
    CHECK_OK(dict_set(dict, "a", fresh));
    CHECK_NAMES(dict, "a, b");
    CHECK_SAME(ITEM(dict, "a"), fresh);
  }
  CHECK_REFS(old, 1);
  CHECK_REFS(fresh, 1);
}

Test(dict, removes_an_item, .description = "The items after the gap keep their order.") {
  SCOPE;
  Dict *dict = dict_new();
  Tensor *value = make_scalar(1);
  CHECK_OK(dict_set(dict, "a", value) && dict_set(dict, "b", value) && dict_set(dict, "c", value));
  CHECK_OK(dict_remove(dict, "a"));
  CHECK_NAMES(dict, "b, c");
}
