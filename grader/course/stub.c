#include "course/stub.h"

#include <string.h>

static bool is_mark(const char *line) {
  return g_regex_match_simple("^\\s*(//|/\\*)\\s*@|//\\s*@(exercise|solution)", line, 0, 0);
}

/* The first line at or after `at` that is not part of a comment. */
static int skip_comments(char **lines, int at) {
  bool inside = false;
  for (; lines[at] != NULL && !is_mark(lines[at]); at++) {
    inside = inside || g_str_has_prefix(lines[at], "/*");
    if (!inside && !g_str_has_prefix(lines[at], "//")) {
      break;
    }
    inside = inside && strstr(lines[at], "*/") == NULL;
  }
  return at;
}

/* A line's code, without its strings, characters and comments. */
static char *code_of(const char *line) {
  g_autoptr(GRegex) other =
      g_regex_new("\"(\\\\.|[^\"\\\\])*\"|'(\\\\.|[^'\\\\])+'|/\\*.*?(\\*/|$)|//.*", 0, 0, NULL);
  char *code = g_regex_replace_literal(other, line, -1, 0, "", 0, NULL);
  return g_strchomp(code);
}

static bool ends_with(const char *line, const char *ending) {
  g_autofree char *code = code_of(line);
  return g_str_has_suffix(code, ending);
}

/* The line that closes a block opened at the left margin, or -1. */
static int find_closing(char **lines, int at) {
  for (; lines[at] != NULL && !is_mark(lines[at]); at++) {
    if (lines[at][0] == '}') {
      return at;
    }
  }
  return -1;
}

static int find_directive_end(char **lines, int at) {
  int depth = 0;
  for (; lines[at] != NULL; at++) {
    depth += g_str_has_prefix(lines[at], "#if") - g_str_has_prefix(lines[at], "#endif");
    bool goes_on =
        g_str_has_suffix(lines[at], "\\") || (lines[at + 1] != NULL && lines[at + 1][0] == '#');
    if (depth == 0 && !goes_on) {
      return at;
    }
  }
  return -1;
}

static int brace_balance(const char *line) {
  g_autofree char *code = code_of(line);
  int balance = 0;
  for (const char *at = code; *at != '\0'; at++) {
    balance += (*at == '{') - (*at == '}');
  }
  return balance;
}

/* The last line of the item that starts at `at`, or -1. */
static int find_item_end(char **lines, int at) {
  if (lines[at] == NULL || lines[at][0] == '\0') {
    return -1;
  }
  if (lines[at][0] == '#') {
    return find_directive_end(lines, at);
  }
  for (int depth = 0; lines[at] != NULL && !is_mark(lines[at]); at++) {
    depth += brace_balance(lines[at]);
    if (lines[at][0] == '}' || (depth == 0 && ends_with(lines[at], ";"))) {
      return at;
    }
  }
  return -1;
}

/* Copies a function's comment and signature, and returns the line that closes it, or -1. */
static int write_exercise(char **lines, int at, GString *stub) {
  int opening = skip_comments(lines, at);
  while (lines[opening] != NULL && strchr(lines[opening], '{') == NULL &&
         strchr(lines[opening], ';') == NULL) {
    opening++;
  }
  if (lines[opening] == NULL || !g_str_has_suffix(lines[opening], ") {")) {
    return -1;
  }
  for (; at <= opening; at++) {
    g_string_append_printf(stub, "%s\n", lines[at]);
  }
  g_string_append(stub, "  TODO();\n}\n");
  return find_closing(lines, opening + 1);
}

static char *without_extra_blank_lines(GString *stub) {
  g_autoptr(GRegex) blanks = g_regex_new("(?<=\n\n)\n+|(?<=\n)\n+\\z|\\A\n+", 0, 0, NULL);
  return g_regex_replace_literal(blanks, stub->str, -1, 0, "", 0, NULL);
}

char *stub_from_reference(const char *text, const char *path, GError **error) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_autoptr(GString) stub = g_string_new(NULL);
  for (int at = 0; lines[at] != NULL && !g_str_equal(lines[at], "// @solution-below"); at++) {
    int last = at;
    if (g_str_equal(lines[at], "// @exercise")) {
      last = write_exercise(lines, at + 1, stub);
    } else if (g_str_equal(lines[at], "// @solution")) {
      last = find_item_end(lines, skip_comments(lines, at + 1));
    } else if (strchr(lines[at], '@') != NULL && is_mark(lines[at])) {
      fail_input(error,
                 "%s:%d: a mark is // @exercise, // @solution or // @solution-below, alone "
                 "at the left margin",
                 path, at + 1);
      return NULL;
    } else {
      g_string_append_printf(stub, "%s\n", lines[at]);
    }
    if (last < 0) {
      fail_input(error, "%s:%d: cannot find the item that this mark is for; is the file formatted?",
                 path, at + 1);
      return NULL;
    }
    at = last;
  }
  return without_extra_blank_lines(stub);
}
