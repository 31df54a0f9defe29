#include "base/error.h"

static GQuark domain(void) {
  return g_quark_from_static_string("forge-grade");
}

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, Status status, const char *format, va_list arguments) {
  g_propagate_error(error, g_error_new_valist(domain(), (int)status, format, arguments));
}

bool fail_input(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_error(error, STATUS_BAD_INPUT, format, arguments);
  va_end(arguments);
  return false;
}

bool fail_fault(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_error(error, STATUS_FAULT, format, arguments);
  va_end(arguments);
  return false;
}

Status error_status(const GError *error) {
  return error->domain == domain() ? (Status)error->code : STATUS_FAULT;
}
