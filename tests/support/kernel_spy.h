/* A kernel that watches what the ops of weeks 1 and 2 offer to a slot.
 *
 * It fails the test if its arguments break a promise of kernels.h. Give a test that uses it
 * `.fini = spy_stop`. */
#pragma once

#include "forge/kernels.h"

typedef enum { SPY_COPY, SPY_UNARY, SPY_BINARY, SPY_REDUCE, SPY_MATMUL, SPY_GATHER } SpiedSlot;

typedef enum {
  SPY_DECLINES,
  SPY_ACCEPTS, /* and fills the output with SPY_VALUE */
} SpyAnswer;

enum { SPY_VALUE = 42 };

/* The number of calls since spy_on, and the arguments of the last. */
typedef struct {
  int calls;
  int op;
  int axis;
  double scalar;
  const Storage *last_input_storage; /* only for comparing: it may have been freed */
} SpyLog;

extern SpyLog spy;

void spy_on(SpiedSlot slot, SpyAnswer answer);

/* Empties every slot. */
void spy_stop(void);
