/* Checks and builders for dicts and modules. */
#include "check_module.h"

#include <stdio.h>
#include <string.h>

/* The names, joined by commas. They last until the next call; a very long list is cut short. */
static const char *names_of(CheckSite site, const Dict *dict) {
  static char names[4 * LONG_NAME_LENGTH];
  if (dict == NULL) {
    check_failed_with_error(site, "a dict");
  }
  size_t length = 0;
  names[0] = '\0';
  for (int64_t i = 0; i < dict->count && length < sizeof names; i++) {
    length += snprintf(names + length, sizeof names - length, "%s%s", i == 0 ? "" : ", ",
                       dict->items[i].name);
  }
  return names;
}

void check_names(CheckSite site, const Dict *dict, const char *expected) {
  const char *got = names_of(site, dict);
  if (strcmp(got, expected) != 0) {
    check_failed(site, "expected  %.1000s\ngot       %.1000s",
                 expected[0] == '\0' ? "no names" : expected, got[0] == '\0' ? "no names" : got);
  }
  check_passed();
}

void *item_named(CheckSite site, const Dict *dict, const char *name) {
  for (int64_t i = 0; dict != NULL && i < dict->count; i++) {
    if (strcmp(dict->items[i].name, name) == 0) {
      return dict->items[i].value;
    }
  }
  check_failed(site, "expected  something named \"%.200s\"\ngot       only these: %.1000s", name,
               names_of(site, dict));
}

static const Dict *entries_of(CheckSite site, const Module *module) {
  if (module == NULL) {
    check_failed_with_error(site, "a module");
  }
  return module->entries;
}

void check_entries(CheckSite site, const Module *module, const char *expected) {
  check_names(site, entries_of(site, module), expected);
}

Entry *entry_named(CheckSite site, const Module *module, const char *name) {
  return item_named(site, entries_of(site, module), name);
}

Module *make_holder(void) {
  static const ModuleType holder = {.name = "Holder"};
  return module_new(&holder);
}

void adopt_example(const Dict *parameters, const Example *example) {
  for (int64_t i = 0; i < parameters->count; i++) {
    Tensor *parameter = parameters->items[i].value;
    const Tensor *input = from_fixture(example->inputs[i + 1]);
    check_shape(CHECK_SITE(parameters->items[i].name), parameter, input->shape);
    object_release(parameter->storage);
    parameter->storage = object_retain(input->storage);
    parameter->dtype = input->dtype;
    parameter->offset = input->offset;
    memcpy(parameter->strides, input->strides, sizeof parameter->strides);
  }
}

Tensor *make_scalar(double value) {
  return make_filled(DTYPE_F32, SHAPE(), value);
}

const char *long_name(void) {
  static char name[LONG_NAME_LENGTH + 1];
  memset(name, 'n', LONG_NAME_LENGTH);
  return name;
}
