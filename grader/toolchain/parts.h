/* Everything that the course contributes to one week's test programs, compiled and laid out in a
 * box where those programs are linked. */
#pragma once

#include "toolchain/toolchain.h"

/* Who defines a symbol, if not a week. Code may use the symbols of owners up to its own. */
enum { OWNER_GIVEN = -1, OWNER_TEST_SUPPORT = 1000 };

typedef enum { RUNNER_CRITERION, RUNNER_FORK } Runner;

/* The lists hold the names of objects in the box. */
typedef struct {
  const Toolchain *toolchain;
  const Week *week;
  Box *box;
  GPtrArray *public_suites, *all_suites;
  GPtrArray *stubs;      /* each after the borrowed object that overrides it, if any */
  GPtrArray *reference;  /* one for each of the week's files; none in a kit */
  GPtrArray *harness[2]; /* by Runner */
  GPtrArray *library;    /* given code, test support and the reference's earlier weeks */
  GHashTable *owners;
  GPtrArray *ingredients; /* in the cache; their names are hashes of all that went into them */
} Parts;

Parts *parts_prepare(const Toolchain *toolchain, const Week *week, GError **error);
void parts_free(Parts *parts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parts, parts_free)

/* Whether the course defines `symbol`; if so, sets `owner` to a week's number or an OWNER_
 * value. */
bool parts_find_owner(const Parts *parts, const char *symbol, int *owner);
