/* Checks and builders for dicts and modules, from week 5 on. The checks read fields directly.
 * Including this header brings in check_example.h too. */
#pragma once

#include "check_example.h"
#include "forge/module.h"

/* The dict's names, in order: CHECK_NAMES(dict, "0.weight, 0.bias"). */
#define CHECK_NAMES(dict, expected) check_names(CHECK_SITE(#dict), (dict), (expected))

/* The value under a name. The test fails if there is none. */
#define ITEM(dict, name) item_named(CHECK_SITE(#dict), (dict), (name))

/* A module's own Entry of that name, and the tensor that such an entry holds. */
#define ENTRY(module, name) entry_named(CHECK_SITE(#module), (module), (name))
#define HELD(module, name) ((Tensor *)ENTRY(module, name)->value)

/* The names of a module's own entries. */
#define CHECK_ENTRIES(module, expected) check_entries(CHECK_SITE(#module), (module), (expected))

/* A module of the type "Holder", which has no forward. It is made by module_new. */
Module *make_holder(void);

/* Turns each parameter, in place, into one of the example's inputs, from input 1 on. */
void adopt_example(const Dict *parameters, const Example *example);

/* An f32 scalar. */
Tensor *make_scalar(double value);

/* A name of LONG_NAME_LENGTH letters. */
enum { LONG_NAME_LENGTH = 5000 };
const char *long_name(void);

/* ---- What the macros call ---- */

void check_names(CheckSite site, const Dict *dict, const char *expected);
void check_entries(CheckSite site, const Module *module, const char *expected);
void *item_named(CheckSite site, const Dict *dict, const char *name);
Entry *entry_named(CheckSite site, const Module *module, const char *name);
