/* Taking a snapshot of a module's state, and putting one back. The contracts are in
 * forge/state_dict.h. */
#include "forge/state_dict.h"

// @solution
/* The module's state: the tensors themselves, not copies. */
static Dict *live_state(const Module *module) {
  const Dict *walk = module_walk(module, "");
  Dict *live = dict_new();
  for (int64_t i = 0; i < walk->count; i++) {
    const Entry *entry = walk->items[i].value;
    if (entry->kind == ENTRY_PARAMETER || (entry->kind == ENTRY_BUFFER && entry->persistent)) {
      dict_set(live, walk->items[i].name, entry->value);
    }
  }
  return live;
}

// @exercise
StateDict *module_state_dict(const Module *module) {
  if (module == NULL) {
    return NULL;
  }
  SCOPE;
  const Dict *live = live_state(module);
  StateDict *state = dict_new();
  for (int64_t i = 0; i < live->count; i++) {
    dict_set(state, live->items[i].name, raw_clone(live->items[i].value));
  }
  return scope_export(state);
}

// @solution
static bool has_all_keys(const Dict *dict, const Dict *wanted) {
  for (int64_t i = 0; i < wanted->count; i++) {
    if (!dict_contains(dict, wanted->items[i].name)) {
      return false;
    }
  }
  return true;
}

// @solution
/* Adds to the pending error the keys that `dict` has and `other` lacks. */
static void append_extra_keys(const char *heading, const Dict *dict, const Dict *other) {
  const char *separator = heading;
  for (int64_t i = 0; i < dict->count; i++) {
    if (!dict_contains(other, dict->items[i].name)) {
      error_append("%s\"%s\"", separator, dict->items[i].name);
      separator = ", ";
    }
  }
}

// @solution
static bool keys_match(const Dict *live, const StateDict *state) {
  if (has_all_keys(state, live) && has_all_keys(live, state)) {
    return true;
  }
  error_set(ERROR_KEY, "the state does not fit the module");
  append_extra_keys("; missing: ", live, state);
  append_extra_keys("; unexpected: ", state, live);
  return false;
}

// @solution
static bool value_fits(const char *key, const Tensor *target, const Tensor *value) {
  if (!shape_equal(value->shape, target->shape)) {
    error_set(ERROR_VALUE, "\"%s\" has shape %s in the state, but %s in the module", key,
              shape_text(value->shape).text, shape_text(target->shape).text);
    return false;
  }
  if (dtype_is_float(value->dtype) != dtype_is_float(target->dtype)) {
    error_set(ERROR_TYPE, "\"%s\" is %s in the state, but %s in the module", key,
              dtype_name(value->dtype), dtype_name(target->dtype));
    return false;
  }
  return true;
}

// @exercise
bool module_load_state_dict(Module *module, const StateDict *state) {
  if (module == NULL || state == NULL) {
    return false;
  }
  SCOPE;
  const Dict *live = live_state(module);
  if (!keys_match(live, state)) {
    return false;
  }
  for (int64_t i = 0; i < live->count; i++) {
    const DictItem *item = &live->items[i];
    if (!value_fits(item->name, item->value, dict_get(state, item->name))) {
      return false;
    }
  }
  /* The module changes only now, when nothing can fail any more. */
  for (int64_t i = 0; i < live->count; i++) {
    raw_copy_into(live->items[i].value, dict_get(state, live->items[i].name));
  }
  return true;
}
