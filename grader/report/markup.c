#include "report/markup.h"

#include "base/embedded.h"

void markup_append(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(out, text);
}

void markup_open_page(GString *out, const char *policy, const char *style) {
  g_string_append_printf(
      out,
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'%s\">\n<style>\n%s%s</style>\n",
      policy, embedded_text("report/page.css"), style);
}
