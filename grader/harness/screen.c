/* Runs tests one after another in one process under Valgrind, which then translates the code once
 * and not once a test. It only ever acquits: it stops at the first test that leaves any trace, and
 * a fresh fork judges that one. Between tests the heap is as it was and static data is put back. */
#include "harness.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <valgrind/memcheck.h>

typedef struct {
  void *start;
  size_t size;
  void *saved;
} Region;

extern char __data_start[], _end[];

void *__real_mmap(void *hint, size_t size, int protection, int flags, int descriptor, off_t offset);

void *harness_shared_memory(size_t size) {
  void *memory = __real_mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    exit(EXIT_FAILURE);
  }
  return memory;
}

Traces harness_count_traces(void) {
  unsigned long lost = 0;
  unsigned long dubious = 0;
  unsigned long reachable = 0;
  unsigned long suppressed = 0;
  VALGRIND_DO_QUICK_LEAK_CHECK;
  VALGRIND_COUNT_LEAK_BLOCKS(lost, dubious, reachable, suppressed);
  return (Traces){VALGRIND_COUNT_ERRORS, lost + dubious + reachable + suppressed};
}

/* The first object is the program itself. */
static int find_thread_locals(struct dl_phdr_info *program, size_t size, void *region) {
  (void)size;
  for (int i = 0; i < program->dlpi_phnum; i++) {
    if (program->dlpi_phdr[i].p_type == PT_TLS) {
      *(Region *)region = (Region){program->dlpi_tls_data, program->dlpi_phdr[i].p_memsz, NULL};
    }
  }
  return 1;
}

static void save(Region *region) {
  region->saved = memcpy(harness_shared_memory(region->size + 1), region->start, region->size);
}

static void restore(const Region *region) {
  memcpy(region->start, region->saved, region->size);
}

static bool leaves_no_trace(struct criterion_test *test, void *parameter, Traces before) {
  bool passed = harness_run_here(test, parameter);
  Traces after = harness_count_traces();
  return passed && after.errors == before.errors && after.blocks == before.blocks;
}

void harness_screen(struct criterion_test **tests, int count, int *cleared) {
  Region statics = {__data_start, (size_t)(_end - __data_start), NULL};
  Region thread_locals = {__data_start, 0, NULL};
  dl_iterate_phdr(find_thread_locals, &thread_locals);
  save(&statics);
  save(&thread_locals);
  Traces before = harness_count_traces();
  for (int i = 0; i < count; i++) {
    Parameters parameters = harness_parameters(tests[i]);
    for (size_t run = 0; run < parameters.count; run++) {
      if (!leaves_no_trace(tests[i], harness_parameter(parameters, run), before)) {
        return;
      }
      harness_release_output();
      restore(&statics);
      restore(&thread_locals);
      srand(1); /* as in a new process */
    }
    harness_send("clean", tests[i], 0, NULL, NULL);
    ++*cleared;
  }
}
