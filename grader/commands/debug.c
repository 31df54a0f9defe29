/* forge-grade debug: writes build/debug/, with a program that runs one test in its own process and
 * a gdb script for it. `make debug` and `make valgrind` start them. */
#include "commands/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "commands/desk.h"
#include "commands/output.h"
#include "toolchain/toolchain.h"

#include <stdio.h>

static const TestResult *test_to_debug(const WeekResult *week) {
  FOR_EACH(const TestResult, test, week->tests) {
    if (test->status != TEST_PASSED) {
      return test;
    }
  }
  return week->tests->pdata[0];
}

static char *gdb_script(const WeekResult *week, const TestResult *test) {
  GString *script = g_string_new("set pagination off\nset confirm off\n");
  FOR_EACH(const FileResult, file, week->files) {
    g_autofree char *path = g_strescape(file->path, NULL);
    g_string_append_printf(script, "set substitute-path " DEBUG_ROOT "/weeks/%s/%s \"%s\"\n",
                           week->name, file->name, path);
  }
  g_autofree char *function = g_strdelimit(g_strdup(test->name), "/", '_');
  g_string_append_printf(
      script,
      "set substitute-path " DEBUG_ROOT " .\nskip -gfile tests/support/*\nskip -gfile harness/*\n"
      "break %s_impl\nbreak criterion_abort_test\nbreak course_todo\nrun here %s\n"
      "echo \\nnext runs a line, step enters a call, print shows a value, continue runs to the "
      "failure,\\nbt shows the calls, up climbs them, and quit leaves.\\n\n",
      function, test->name);
  return g_string_free(script, FALSE);
}

Status command_debug(char **arguments, GError **error) {
  g_auto(Desk) desk = {0};
  if (!desk_open(&desk, "Builds the first failing test, or the one named, for gdb or Valgrind.",
                 NULL, arguments, error)) {
    return STATUS_BAD_INPUT;
  }
  g_autofree char *program = desk_path(&desk, "build/debug/program");
  desk.request.debug_program = program;
  desk.request.instructor = true;
  g_autoptr(Result) result = pipeline_grade(desk.course, &desk.request, error);
  if (result == NULL) {
    return STATUS_FAULT;
  }
  const WeekResult *week = result->weeks->pdata[result->weeks->len - 1];
  if (week_result_has_refused_file(week)) {
    output_write(NULL, result, false, error);
    return STATUS_BELOW_TARGET;
  }
  const TestResult *test = test_to_debug(week);
  g_autofree char *script = gdb_script(week, test);
  g_autofree char *script_path = desk_path(&desk, "build/debug/gdbinit");
  g_autofree char *name_path = desk_path(&desk, "build/debug/test");
  printf("Week %d, %s\n", week->number, test->name);
  return file_write(script_path, script, -1, error) && file_write(name_path, test->name, -1, error)
             ? STATUS_OK
             : STATUS_FAULT;
}
