#include "stages/tests.h"

#include "base/parallel.h"
#include "base/strings.h"
#include "base/text.h"
#include "toolchain/frames.h"
#include "toolchain/runner.h"

#include <signal.h>

enum { LONGEST_MESSAGE = 2000, LONGEST_OUTPUT = 1000, MOST_OWN_TESTS = 300 };

typedef struct {
  const Parts *parts;
  const char *program;
  const WeekResult *week;
} Run;

static const char *signal_meaning(int signal_number) {
  switch (signal_number) {
  case SIGSEGV:
  case SIGBUS:
    return "Segmentation fault: a NULL or stray pointer was followed, or the stack overflowed.";
  case SIGABRT:
    return "Aborted: an assert failed, the heap is damaged, or memory ran out.";
  case SIGFPE:
    return "An integer was divided by zero.";
  case 0:
    return "The test's process ended before the test did.";
  default:
    return "A bad instruction was reached, perhaps through a stray function pointer.";
  }
}

/* A refused file's stub stands in for it, so its functions only seem not to be written. */
static bool stub_stands_in(const Run *run, const FileResult *file, const char *definition) {
  const Course *course = run->parts->toolchain->course;
  g_autofree char *stub =
      file_result_is_refused(file) && !file->is_borrowed
          ? course_stub(course, course_week_of_file(course, file->name), file->name, NULL)
          : NULL;
  return stub != NULL && g_regex_match_simple(definition, stub, 0, 0);
}

/* The student's code could pass anything to TODO(), a hidden test's values included. So the name
 * and the line are believed only if they are in the student's files or the course's headers. */
static void place_todo(const Run *run, const Observation *seen, TestResult *test) {
  int owner = 0;
  bool is_public = parts_find_owner(run->parts, seen->todo, &owner);
  g_autofree char *name = g_regex_escape_string(is_public ? seen->todo : "", -1);
  g_autofree char *definition = g_strdup_printf("(?m)^\\w.*\\b%s\\(", name);
  place_set(&test->place, NULL, 0, is_public ? seen->todo : NULL);
  const GPtrArray *lists[] = {run->week->files, run->week->earlier_files};
  for (size_t i = 0; is_public && i < G_N_ELEMENTS(lists); i++) {
    FOR_EACH(const FileResult, file, lists[i]) {
      g_autofree char *line = file->status == FILE_OK ? text_line(file->text, seen->line) : NULL;
      if (line != NULL && strstr(line, "TODO") != NULL &&
          g_regex_match_simple(definition, file->text, 0, 0)) {
        place_set(&test->place, file->name, seen->line, seen->todo);
      } else if (stub_stands_in(run, file, definition)) {
        place_set(&test->place, file->name, file->line, seen->todo);
        text_set(&test->summary, "%s is in %s, which %s.", seen->todo, file->name,
                 file_result_refusal(file));
        return;
      }
    }
  }
  text_set(&test->summary, "%s is not written yet.", is_public ? seen->todo : "A function");
}

static bool place_signal(const Run *run, const Observation *seen, TestResult *test,
                         GError **error) {
  if (seen->addresses == NULL) {
    return true;
  }
  g_autoptr(GPtrArray) frames = frames_resolve(run->parts, run->program, seen->addresses, error);
  if (frames == NULL) {
    return false;
  }
  int index = frames_find_student(frames, run->week);
  if (index >= 0) {
    const Frame *frame = frames->pdata[index];
    place_set(&test->place, frame->file, frame->line, frame->function);
  } else {
    place_set(&test->place, NULL, 0, frames_public_function(frames, run->parts));
  }
  return true;
}

static void summarise(const Run *run, const Observation *seen, TestResult *test) {
  const Course *course = run->parts->toolchain->course;
  if (test->status == TEST_TODO) {
    place_todo(run, seen, test);
  } else if (test->status == TEST_TIMEOUT && seen->signal == SIGALRM) {
    text_set(&test->summary, "It was still waiting after %d s.", course->test_wall_seconds);
  } else if (test->status == TEST_TIMEOUT) {
    text_set(&test->summary, "It used more than %d s of processor time. Does every loop end?",
             course->test_cpu_seconds);
  } else if (test->status == TEST_CRASHED) {
    text_set(&test->summary, "%s",
             seen->exited ? "exit() was called. A library reports a failure by returning."
                          : signal_meaning(seen->signal));
  } else if (test->status == TEST_FAILED) {
    text_set(&test->summary, seen->file != NULL ? "A check failed." : "It was stopped.");
  }
}

static bool record(const Run *run, const Observation *seen, TestResult *test, GError **error) {
  test->status = observation_status(seen);
  test->assertions = seen->assertions;
  summarise(run, seen, test);
  if (test->status == TEST_FAILED && seen->file != NULL) {
    test->assertion = g_strchomp(text_printable(seen->text, LONGEST_MESSAGE));
    g_free(test->source);
    test->source = text_printable_name(seen->file);
    test->source_line = seen->line;
  }
  if (test->status != TEST_PASSED && seen->output != NULL) {
    test->output = g_strchomp(text_printable(seen->output, LONGEST_OUTPUT));
  }
  bool was_stopped = test->status == TEST_CRASHED || test->status == TEST_TIMEOUT;
  return !was_stopped || place_signal(run, seen, test, error);
}

static void record_silence(const Events *events, TestResult *test) {
  test->status = events->gave_up ? TEST_TIMEOUT : TEST_FAILED;
  if (events->gave_up) {
    text_set(&test->summary, "It was not run, after %d timeouts in its suite.", MOST_TIMEOUTS);
  } else {
    text_set(&test->summary, "It never reported: it is disabled, or the runner was stopped.");
  }
}

static Events *run_in_new_box(const Run *run, const GPtrArray *names, GError **error) {
  g_autoptr(Box) box = box_new(run->parts->toolchain->sandbox, error);
  TestRun test_run = {.program = run->program, .runner = RUNNER_CRITERION, .tests = names};
  return box != NULL ? runner_run(run->parts, box, test_run, error) : NULL;
}

static bool run_suite(void *item, void *context, GError **error) {
  const Exercise *exercise = item;
  const Run *run = context;
  g_autoptr(GPtrArray) names = strings_new();
  FOR_EACH(const TestResult, test, run->week->tests) {
    if (g_str_equal(test->suite, exercise->suite)) {
      strings_add(names, test->name);
    }
  }
  g_autoptr(Events) events = names->len > 0 ? run_in_new_box(run, names, error) : NULL;
  if (events == NULL) {
    return names->len == 0;
  }
  FOR_EACH(const char, name, names) {
    TestResult *test = test_results_find(run->week->tests, name);
    const Observation *seen = events_find(events, name);
    if (seen == NULL) {
      record_silence(events, test);
    } else if (!record(run, seen, test, error)) {
      return false;
    }
  }
  return true;
}

bool stage_tests(const Parts *parts, const char *program, WeekResult *week, GError **error) {
  Run run = {parts, program, week};
  return parallel_each(parts->week->exercises, run_suite, &run, error);
}

bool stage_own_tests(const Parts *parts, const char *program, const WeekResult *week,
                     GPtrArray *found, GError **error) {
  Run run = {parts, program, week};
  g_autoptr(Events) events = run_in_new_box(&run, NULL, error);
  if (events == NULL) {
    return false;
  }
  FOR_EACH(const Observation, seen, events->tests) {
    /* Such a name is safe in a filter. A parameterised test runs under one name many times. */
    bool is_new = g_regex_match_simple("^\\w{1,100}/\\w{1,150}$", seen->name, G_REGEX_RAW, 0) &&
                  test_results_find(found, seen->name) == NULL;
    if (is_new && found->len < MOST_OWN_TESTS &&
        !record(&run, seen, test_result_add(found, seen->name), error)) {
      return false;
    }
  }
  return true;
}
