#include "stages/memcheck.h"

#include "base/parallel.h"
#include "base/strings.h"
#include "stages/blame.h"
#include "toolchain/runner.h"

#include <stdatomic.h>

/* A passing test gets all the time that Valgrind could need. A failing one is only explained. */
enum { PASSING_SLOWDOWN = 60, FAILING_SLOWDOWN = 4 };

typedef struct {
  const Parts *parts;
  const WeekResult *week;
  Memcheck memcheck;
  atomic_bool trusted;
} Context;

static GPtrArray *valgrind_words(const Memcheck *memcheck) {
  GPtrArray *words = strings_new();
  strings_add_words(words, "valgrind --command-line-only=yes --xml=yes --xml-file=valgrind.%p.xml"
                           " --leak-check=full --show-leak-kinds=all --num-callers=50"
                           " --read-inline-info=no --vgdb=no --max-threads=64");
  if (memcheck->runner == RUNNER_CRITERION) {
    strings_add(words, "--trace-children=yes");
  }
  if (memcheck->with_origins) {
    strings_add(words, "--track-origins=yes");
  }
  return words;
}

static char *report_of(const Box *box, long pid) {
  g_autofree char *name = g_strdup_printf("valgrind.%ld.xml", pid);
  return box_read_text(box, name);
}

static GPtrArray *errors_of(const Box *box, long pid, bool *finished) {
  g_autofree char *text = report_of(box, pid);
  return valgrind_xml_parse(text != NULL ? text : "", finished);
}

static bool saw_canary(const Box *box, const Events *events) {
  bool finished = false;
  g_autoptr(GPtrArray) errors = errors_of(box, events->canary_pid, &finished);
  g_autoptr(GPtrArray) kinds = strings_new();
  FOR_EACH(const ValgrindError, error, errors) {
    strings_add(kinds, g_str_has_prefix(error->kind, "Leak_") ? "Leak" : error->kind);
  }
  return finished && strings_contain(kinds, "Leak") && strings_contain(kinds, "InvalidWrite");
}

static void record(const Context *context, const Box *box, const Observation *seen,
                   TestResult *test) {
  if (seen != NULL && seen->clean) {
    return;
  }
  bool reported = false;
  g_autoptr(GPtrArray) errors = errors_of(box, seen != NULL ? seen->pid : 0, &reported);
  bool passed = test->status == TEST_PASSED;
  bool ran_to_its_end = reported && observation_status(seen) == TEST_PASSED;
  g_ptr_array_set_size(test->memory, 0);
  blame_errors(context->parts, context->week, errors, passed && ran_to_its_end, test->memory);
  if (!passed && test->memory->len > 0) {
    g_clear_pointer(&test->cause, memory_error_free);
    test->cause = g_ptr_array_steal_index(test->memory, 0);
    g_ptr_array_set_size(test->memory, 0);
  }
  /* Otherwise code that gives up under Valgrind would keep all its memory points. */
  if (passed && !ran_to_its_end && test->memory->len == 0) {
    g_ptr_array_add(
        test->memory,
        memory_error_new(MEMORY_UNFINISHED, NULL,
                         "The test passes, but not under Valgrind, so it could not be "
                         "checked. Does the code depend on addresses or on long double?"));
  }
}

static bool run_shard(void *item, void *data, GError **error) {
  const GPtrArray *tests = item;
  Context *context = data;
  bool forks = context->memcheck.runner == RUNNER_FORK;
  g_autoptr(GPtrArray) names = strings_new();
  const TestResult *first = tests->pdata[0];
  bool passed = first->status == TEST_PASSED;
  FOR_EACH(const TestResult, test, tests) {
    strings_add(names, test->name);
  }
  g_autoptr(GPtrArray) valgrind = valgrind_words(&context->memcheck);
  TestRun run = {context->memcheck.program,
                 context->memcheck.runner,
                 names,
                 valgrind,
                 passed ? PASSING_SLOWDOWN : FAILING_SLOWDOWN,
                 passed && !context->memcheck.with_origins};
  g_autoptr(Box) box = box_new(context->parts->toolchain->sandbox, error);
  g_autoptr(GError) failure = NULL;
  g_autoptr(Events) events = box != NULL ? runner_run(context->parts, box, run, &failure) : NULL;
  if (box != NULL && forks && (events == NULL || !saw_canary(box, events))) {
    context->trusted = false;
    return true;
  }
  if (failure != NULL) {
    g_propagate_prefixed_error(error, g_steal_pointer(&failure), "under Valgrind, ");
  }
  if (events == NULL) {
    return false;
  }
  const Observation *started = events->tests->len > 0 ? events->tests->pdata[0] : NULL;
  g_autofree char *report = started != NULL ? report_of(box, started->pid) : NULL;
  if (report == NULL) {
    return fail_fault(error, "Valgrind wrote no report of the tests");
  }
  FOR_EACH(TestResult, test, tests) {
    record(context, box, events_find(events, test->name), test);
  }
  return true;
}

/* Deals the tests that passed, or those that did not, into new shards. */
static void deal(const Memcheck *memcheck, bool passed, GPtrArray *shards) {
  guint first = shards->len;
  /* A second screen would only translate the same code again. */
  bool screens = memcheck->runner == RUNNER_FORK && !memcheck->with_origins;
  guint count = screens ? 1 : (guint)parallel_jobs();
  guint dealt = 0;
  FOR_EACH(TestResult, test, memcheck->tests) {
    if ((test->status == TEST_PASSED) != passed) {
      continue;
    }
    guint index = first + (passed ? dealt++ % count : 0);
    if (index == shards->len) {
      g_ptr_array_add(shards, g_ptr_array_new());
    }
    g_ptr_array_add(shards->pdata[index], test);
  }
}

bool stage_memcheck(const Parts *parts, const WeekResult *week, Memcheck memcheck, bool *trusted,
                    GError **error) {
  Context context = {parts, week, memcheck, true};
  g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  deal(&memcheck, true, shards);
  deal(&memcheck, false, shards);
  bool done = parallel_each(shards, run_shard, &context, error);
  *trusted = context.trusted;
  return done;
}
