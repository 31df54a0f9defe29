/* A table of what a model holds. It needs week 5. */
#pragma once

#include "forge/module.h"

/* Prints a line for each entry of the model and its descendants, and counts the parameters. */
void print_summary(const Module *model);
