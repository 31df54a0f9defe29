/* Tests of making and calling modules. */
#include "check_module.h"

static Tensor *negate(Module *self, Tensor *x) {
  (void)self;
  return tensor_neg(x);
}

static const ModuleType NEGATE = {.name = "Negate", .forward = negate};

Test(module, starts_empty_and_in_training_mode,
     .description = "object_new initialises none of your members.") {
  SCOPE;
  Module *module = module_new(&NEGATE);
  CHECK_ENTRIES(module, "");
  CHECK_SAME(module->type, &NEGATE);
  CHECK_TRUE(module->training);
}

Test(module, calling_runs_forward, .description = "The type holds the function to call.") {
  SCOPE;
  CHECK_VALUES(module_call(module_new(&NEGATE), F32(SHAPE(2), 1, -2)), -1, 2);
}

Test(module, an_entry_owns_its_value,
     .description = "Who retains the value, and who releases it?") {
  SCOPE;
  Tensor *value = make_scalar(1);
  {
    SCOPE;
    Entry *entry = entry_new(ENTRY_BUFFER, value);
    CHECK_REFS(value, 2);
    CHECK_SAME(entry->value, value);
    CHECK_INT(entry->kind, ENTRY_BUFFER);
    CHECK_TRUE(entry->persistent);
    CHECK_INT(entry->length, 0);
  }
  CHECK_REFS(value, 1);
}
