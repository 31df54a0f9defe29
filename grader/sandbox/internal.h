/* What sandbox.c and box.c share. */
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/view.h"

#include <sys/types.h>

struct Sandbox {
  SandboxKind kind;
  uid_t user; /* whom programs run as, or 0 to stay who we are */
  int user_claim, workspace_claim;
  GBytes *filter;
  View *view;
  GPtrArray *probe; /* the command that shows whether a kind of sandbox works */
  char *workspace, *scratch;
};
