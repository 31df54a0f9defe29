#include "toolchain/parts.h"

#include "base/files.h"
#include "base/strings.h"
#include "course/borrowed.h"
#include "toolchain/cache.h"
#include "toolchain/symbols.h"

/* Marks a unit whose symbols no student may use. */
enum { NO_OWNER = -2 };

typedef struct {
  Parts *parts;
  GPtrArray *units;
  GArray *owners; /* of int, one for each unit */
} Plan;

static char *object_name(const Unit *unit) {
  return g_strdelimit(g_strconcat(unit->source, ".o", NULL), "/", '.');
}

static void plan_unit(Plan *plan, Unit unit, int owner, GPtrArray *list) {
  g_ptr_array_add(plan->units, g_memdup2(&unit, sizeof unit));
  g_array_append_val(plan->owners, owner);
  g_ptr_array_add(list, object_name(&unit));
}

static void plan_folder(Plan *plan, const char *folder, int owner, GPtrArray *list) {
  g_autoptr(GPtrArray) sources = folder_find(plan->parts->toolchain->course->root, folder, ".c");
  FOR_EACH(const char, source, sources) {
    plan_unit(plan, (Unit){.source = g_strdup(source), .given = owner == OWNER_GIVEN}, owner, list);
  }
}

static void plan_harness(Plan *plan, const char *names, GPtrArray *list) {
  g_autoptr(GPtrArray) words = strings_new();
  strings_add_words(words, names);
  FOR_EACH(const char, name, words) {
    plan_unit(plan, (Unit){.source = path_join("harness", name), .generated = true}, NO_OWNER,
              list);
  }
}

static bool plan_stub(Plan *plan, const Week *week, const char *name, GError **error) {
  const Toolchain *toolchain = plan->parts->toolchain;
  Unit unit = {.source = path_join("stubs", week->name, name), .generated = true};
  plan_unit(plan, unit, week->number, plan->parts->stubs);
  g_autofree char *path = path_join(sandbox_scratch(toolchain->sandbox), unit.source);
  g_autofree char *stub = course_stub(toolchain->course, week, name, error);
  return stub != NULL && file_write(path, stub, -1, error);
}

static bool borrow(Parts *parts, const Week *week, const char *name, GError **error) {
  g_autofree char *relative = borrowed_path(machine_architecture(), week, name);
  g_autofree char *path = path_join(parts->toolchain->course->root, relative);
  g_autofree char *object = g_strconcat("borrowed.", path_name(relative), NULL);
  strings_add(parts->stubs, object);
  return box_copy_in(parts->box, object, path, error);
}

static bool plan_week(Plan *plan, const Week *week, GError **error) {
  Parts *parts = plan->parts;
  bool is_earlier = week != parts->week;
  bool has_reference = parts->toolchain->course->has_reference;
  FOR_EACH(const char, name, week->files) {
    if (has_reference) {
      plan_unit(plan, (Unit){.source = path_join("reference", week->name, name)},
                is_earlier ? week->number : NO_OWNER,
                is_earlier ? parts->library : parts->reference);
    }
    if (is_earlier && week_is_borrowed(parts->toolchain->course, week) &&
        !borrow(parts, week, name, error)) {
      return false;
    }
    if (!(is_earlier && has_reference) && !plan_stub(plan, week, name, error)) {
      return false;
    }
  }
  return true;
}

static bool plan_all(Plan *plan, GError **error) {
  Parts *parts = plan->parts;
  g_autofree char *public = path_join("tests", parts->week->name, "public");
  g_autofree char *hidden = path_join("tests", parts->week->name, "hidden");
  plan_folder(plan, public, NO_OWNER, parts->public_suites);
  strings_add_all(parts->all_suites, parts->public_suites);
  plan_folder(plan, hidden, NO_OWNER, parts->all_suites);
  plan_folder(plan, "starter/src", OWNER_GIVEN, parts->library);
  plan_folder(plan, "tests/support", OWNER_TEST_SUPPORT, parts->library);
  plan_harness(plan, "events.c guard.c quarantine.c resources.c watch.c",
               parts->harness[RUNNER_CRITERION]);
  strings_add_all(parts->harness[RUNNER_FORK], parts->harness[RUNNER_CRITERION]);
  plan_harness(plan, "criterion_hook.c", parts->harness[RUNNER_CRITERION]);
  plan_harness(plan, "fork_runner.c fork_asserts.c screen.c", parts->harness[RUNNER_FORK]);
  FOR_EACH(const Week, week, parts->toolchain->course->weeks) {
    if (week->number <= parts->week->number && !plan_week(plan, week, error)) {
      return false;
    }
  }
  return true;
}

static bool lay_out(const Plan *plan, GError **error) {
  Parts *parts = plan->parts;
  for (guint i = 0; i < plan->units->len; i++) {
    const Unit *unit = plan->units->pdata[i];
    int owner = g_array_index(plan->owners, int, i);
    g_autoptr(Symbols) symbols = symbols_parse(owner != NO_OWNER ? unit->listing : "");
    FOR_EACH(const char, symbol, symbols->exports) {
      g_hash_table_insert(parts->owners, g_strdup(symbol), GINT_TO_POINTER(owner));
    }
    strings_add(parts->ingredients, path_name(unit->object));
    g_autofree char *name = object_name(unit);
    if (!box_copy_in(parts->box, name, unit->object, error)) {
      return false;
    }
  }
  g_autoptr(GPtrArray) words = strings_new();
  strings_add_words(words, "ar " NO_PLUGINS " rcsT library.a");
  strings_add_all(words, parts->library);
  g_autofree char *output = box_output(parts->box, words, error);
  return output != NULL;
}

Parts *parts_prepare(const Toolchain *toolchain, const Week *week, GError **error) {
  g_autoptr(Parts) parts = g_new(Parts, 1);
  *parts = (Parts){
      .toolchain = toolchain,
      .week = week,
      .box = box_new(toolchain->sandbox, error),
      .public_suites = strings_new(),
      .all_suites = strings_new(),
      .stubs = strings_new(),
      .reference = strings_new(),
      .harness = {strings_new(), strings_new()},
      .library = strings_new(),
      .owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .ingredients = strings_new(),
  };
  g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
  g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(int));
  Plan plan = {parts, units, owners};
  bool done = parts->box != NULL && plan_all(&plan, error) &&
              cache_compile(toolchain, units, error) && lay_out(&plan, error);
  return done ? g_steal_pointer(&parts) : NULL;
}

void parts_free(Parts *parts) {
  g_clear_pointer(&parts->box, box_free);
  g_ptr_array_unref(parts->public_suites);
  g_ptr_array_unref(parts->all_suites);
  g_ptr_array_unref(parts->stubs);
  g_ptr_array_unref(parts->reference);
  g_ptr_array_unref(parts->harness[RUNNER_CRITERION]);
  g_ptr_array_unref(parts->harness[RUNNER_FORK]);
  g_ptr_array_unref(parts->library);
  g_hash_table_unref(parts->owners);
  g_ptr_array_unref(parts->ingredients);
  g_free(parts);
}

bool parts_find_owner(const Parts *parts, const char *symbol, int *owner) {
  void *value = NULL;
  bool found = g_hash_table_lookup_extended(parts->owners, symbol, NULL, &value);
  *owner = GPOINTER_TO_INT(value);
  return found;
}
