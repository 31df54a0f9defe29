/* Turns Ctrl-C into an ordinary failure, so that processes and temporary files are cleaned up by
 * the code that made them. */
#pragma once

#include <stdbool.h>

void interrupt_watch(void);
bool interrupt_pending(void);

/* If a signal came, dies of it, so that a calling shell or make stops too. */
void interrupt_deliver(void);
