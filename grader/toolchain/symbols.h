/* What an object file defines and uses, as `nm -P` lists it. */
#pragma once

#include <glib.h>

typedef struct {
  GPtrArray *imports, *exports;
  GPtrArray *locals;
  GPtrArray *resolved_at_load; /* indirect functions, whose resolvers run before main */
} Symbols;

Symbols *symbols_parse(const char *listing);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)
