/* Checks on registries. */
#include "check_registry.h"

#include <stdio.h>

/* Different bodies keep a compiler or linker from merging the four into one. */
static volatile char last_called;

void red(void) {
  last_called = 'r';
}

void green(void) {
  last_called = 'g';
}

void blue(void) {
  last_called = 'b';
}

void black(void) {
  last_called = 'k';
}

static const char *name_of(Function function) {
  const struct {
    Function function;
    const char *name;
  } known[] = {{NULL, "NULL"}, {red, "red"}, {green, "green"}, {blue, "blue"}, {black, "black"}};
  for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
    if (known[i].function == function) {
      return known[i].name;
    }
  }
  return "some other function";
}

/* No slot holds this, so it shows that registry_get wrote nothing. */
static void unwritten(void) {
  last_called = '?';
}

Registry *make_registry(CheckSite site, const char *const groups[]) {
  Registry *registry = registry_new();
  if (registry == NULL) {
    check_failed_with_error(site, "a new registry");
  }
  for (int i = 0; groups[i] != NULL; i++) {
    if (!registry_add_group(registry, groups[i])) {
      check_failed_with_error(site, path_format("the group %s to be added", groups[i]).text);
    }
  }
  return registry;
}

void check_function(CheckSite site, Function got, Function expected, const char *expected_text) {
  if (got != expected) {
    check_failed(site, "expected  %s\ngot       %s", expected_text, name_of(got));
  }
  check_passed();
}

void check_slot(CheckSite site, const Registry *registry, const char *path, Function expected,
                const char *expected_text) {
  Function got = unwritten;
  if (!registry_get(registry, path, &got)) {
    check_failed_with_error(site, expected_text);
  }
  check_function(site, got, expected, expected_text);
}

void check_kind(CheckSite site, const Registry *registry, const char *path, PathKind expected) {
  static const char *const names[] = {"PATH_INVALID", "PATH_ABSENT", "PATH_SLOT", "PATH_GROUP"};
  PathKind got = registry_kind(registry, path);
  if (got != expected) {
    check_failed(site, "expected  %s\ngot       %s", names[expected],
                 (unsigned)got <= PATH_GROUP ? names[got] : "no PathKind");
  }
  check_passed();
}

void check_members(CheckSite site, const Registry *registry, const char *path,
                   const char *expected) {
  int64_t count = registry_count(registry, path);
  if (count < 0) {
    check_failed_with_error(site, "a group");
  }
  char names[PATH_TEXT_SIZE] = "";
  size_t length = 0;
  for (int64_t i = 0; i < count && length < sizeof names; i++) {
    const char *name = registry_name(registry, path, i);
    if (name == NULL) {
      check_failed_with_error(site, "a name for each member");
    }
    length += snprintf(names + length, sizeof names - length, "%s%s", i == 0 ? "" : ", ", name);
  }
  check_string(site, names, expected);
}
