#include "pipeline/session.h"

#include "base/strings.h"
#include "base/text.h"
#include "course/borrowed.h"

void session_record_tools(const Session *session) {
  const Toolchain *toolchain = session->toolchain;
  const char *const tools[][2] = {{"compiler", toolchain->compiler_version},
                                  {"valgrind", toolchain->valgrind_version},
                                  {"lcov", toolchain->lcov_version},
                                  {"criterion", toolchain->criterion_version}};
  session->result->sandbox = sandbox_name(toolchain->sandbox);
  for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
    if (tools[i][1] != NULL) {
      strings_add(session->result->tools, tools[i][0]);
      g_ptr_array_add(session->result->tools, text_printable_name(tools[i][1]));
    }
  }
}

static const Week *first_week_held(const Session *session, const GPtrArray *weeks) {
  FOR_EACH(const Week, week, weeks) {
    if (submission_holds(session->submission, week)) {
      return week;
    }
  }
  return NULL;
}

void session_add_notes(const Session *session, const GPtrArray *weeks) {
  const Week *held = first_week_held(session, session->course->weeks);
  if (held != NULL && first_week_held(session, weeks) == NULL) {
    strings_add_format(session->result->notes,
                       "The submission holds files of week %d. Is it the right one?", held->number);
  }
  FOR_EACH(const Week, week, session->course->weeks) {
    if (week_is_borrowed_elsewhere(session->course, week)) {
      strings_add_format(session->result->notes,
                         "This kit's borrowed weeks were not built for %s, so your own are used. "
                         "Ask the staff for a kit made with that cross compiler.",
                         machine_architecture());
      return;
    }
  }
}
