#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int caught;

static void remember(int signal_number) {
  caught = signal_number;
}

void interrupt_watch(void) {
  struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGHUP, &action, NULL);
  sigaction(SIGPIPE, &action, NULL);
}

bool interrupt_pending(void) {
  return caught != 0;
}

void interrupt_deliver(void) {
  if (caught != 0) {
    signal(caught, SIG_DFL);
    raise(caught);
  }
}
