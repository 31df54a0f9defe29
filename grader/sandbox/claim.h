/* What a running grader holds so that others keep off. The kernel lets go when it dies. */
#pragma once

#include <sys/types.h>

/* A user id that no account and no other sandbox has, or 0. Close `*claim` to give it back. */
uid_t claim_user(int *claim);

/* Marks a workspace as in use until the descriptor is closed. */
int claim_workspace(const char *folder);

/* Removes the workspaces, named with `prefix`, that killed graders left in the temporary folder. */
void sweep_workspaces(const char *prefix);
