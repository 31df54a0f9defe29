/* A struct is stored as the array of its fields, which one table describes for both directions. */
#include "result/facts.h"

#include "base/strings.h"

#include <jansson.h>

typedef enum { END, FLAG, INTEGER, LONG, TEXT, TEXTS, LINES, CAUSE, ERRORS, FILES, TESTS } Kind;

typedef struct {
  Kind kind;
  size_t offset;
} Field;

#define FIELD(kind, Type, name)                                                                    \
  { kind, offsetof(Type, name) }
#define PLACE(Type)                                                                                \
  FIELD(TEXT, Type, place.file), FIELD(INTEGER, Type, place.line), FIELD(TEXT, Type, place.function)

// clang-format off
static const Field error_fields[] = {
    FIELD(INTEGER, MemoryError, kind), PLACE(MemoryError), FIELD(TEXT, MemoryError, message), {END, 0}};

static const Field file_fields[] = {
    FIELD(TEXT, FileResult, name),             FIELD(TEXT, FileResult, path),
    FIELD(FLAG, FileResult, is_own_tests),     FIELD(FLAG, FileResult, is_borrowed),
    FIELD(INTEGER, FileResult, status),        FIELD(TEXT, FileResult, text),
    FIELD(FLAG, FileResult, untouched),        FIELD(TEXT, FileResult, message),
    FIELD(INTEGER, FileResult, line),          FIELD(TEXTS, FileResult, warnings),
    FIELD(LINES, FileResult, unreached_lines), FIELD(LINES, FileResult, half_taken_lines),
    {END, 0}};

static const Field test_fields[] = {
    FIELD(TEXT, TestResult, name),      FIELD(TEXT, TestResult, suite),
    FIELD(TEXT, TestResult, hint),      FIELD(FLAG, TestResult, hidden),
    FIELD(INTEGER, TestResult, status), FIELD(TEXT, TestResult, summary),
    FIELD(TEXT, TestResult, source),    FIELD(INTEGER, TestResult, source_line),
    FIELD(TEXT, TestResult, assertion), FIELD(TEXT, TestResult, output),
    FIELD(ERRORS, TestResult, memory),  FIELD(CAUSE, TestResult, cause),
    FIELD(LONG, TestResult, assertions), FIELD(INTEGER, TestResult, broken_by_week),
    FIELD(FLAG, TestResult, from_stub), FIELD(TEXT, TestResult, uncounted),
    PLACE(TestResult),                  {END, 0}};

static const Field week_fields[] = {
    FIELD(FILES, WeekResult, files),               FIELD(FILES, WeekResult, earlier_files),
    FIELD(TESTS, WeekResult, tests),               FIELD(TESTS, WeekResult, own_tests),
    FIELD(INTEGER, WeekResult, coverage.lines),    FIELD(INTEGER, WeekResult, coverage.lines_reached),
    FIELD(INTEGER, WeekResult, coverage.branches), FIELD(INTEGER, WeekResult, coverage.branches_taken),
    FIELD(TEXT, WeekResult, memcheck),             FIELD(TEXT, WeekResult, review),
    {END, 0}};
// clang-format on

static const Field *fields_of(Kind list) {
  return list == FILES ? file_fields : (list == TESTS ? test_fields : error_fields);
}

static json_t *save_struct(const void *value, const Field *fields);

static json_t *save_list(const GPtrArray *items, Kind kind) {
  json_t *array = json_array();
  FOR_EACH(const void, item, items) {
    json_array_append_new(array,
                          kind == TEXTS ? json_string(item) : save_struct(item, fields_of(kind)));
  }
  return array;
}

static json_t *save_lines(const GArray *lines) {
  json_t *array = json_array();
  for (guint i = 0; i < lines->len; i++) {
    json_array_append_new(array, json_integer(g_array_index(lines, int, i)));
  }
  return array;
}

static json_t *save_field(const void *field, Kind kind) {
  if (kind == FLAG) {
    return json_boolean(*(const bool *)field);
  }
  if (kind == INTEGER || kind == LONG) {
    return json_integer(kind == LONG ? *(const long *)field : *(const int *)field);
  }
  const void *pointer = *(void *const *)field;
  if (pointer == NULL) {
    return json_null();
  }
  if (kind == TEXT) {
    g_autofree char *valid = g_utf8_make_valid(pointer, -1);
    return json_string(valid);
  }
  if (kind == CAUSE) {
    return save_struct(pointer, error_fields);
  }
  return kind == LINES ? save_lines(pointer) : save_list(pointer, kind);
}

static json_t *save_struct(const void *value, const Field *fields) {
  json_t *array = json_array();
  for (; fields->kind != END; fields++) {
    json_array_append_new(array, save_field((const char *)value + fields->offset, fields->kind));
  }
  return array;
}

char *facts_save(const WeekResult *week) {
  json_auto_t *root = save_struct(week, week_fields);
  char *json = json_dumps(root, JSON_COMPACT);
  char *text = g_strdup(json);
  free(json);
  return text;
}

static void load_struct(const json_t *array, void *value, const Field *fields);

static void load_item(const json_t *item, void *list, Kind kind) {
  if (kind == LINES) {
    int line = (int)json_integer_value(item);
    g_array_append_val(list, line);
  } else if (kind == TEXTS) {
    strings_add(list, json_string_value(item));
  } else if (kind == FILES) {
    load_struct(item, file_result_add(list, ""), file_fields);
  } else if (kind == TESTS) {
    load_struct(item, test_result_add(list, ""), test_fields);
  } else {
    MemoryError *error = g_new0(MemoryError, 1);
    load_struct(item, error, error_fields);
    g_ptr_array_add(list, error);
  }
}

static void load_field(const json_t *json, void *field, Kind kind) {
  if (kind == FLAG) {
    *(bool *)field = json_is_true(json);
  } else if (kind == INTEGER) {
    *(int *)field = (int)json_integer_value(json);
  } else if (kind == LONG) {
    *(long *)field = (long)json_integer_value(json);
  } else if (kind == TEXT) {
    g_free(*(char **)field);
    *(char **)field = g_strdup(json_string_value(json));
  } else if (kind == CAUSE && !json_is_null(json)) {
    *(MemoryError **)field = g_new0(MemoryError, 1);
    load_struct(json, *(MemoryError **)field, error_fields);
  } else {
    for (size_t i = 0; i < json_array_size(json); i++) {
      load_item(json_array_get(json, i), *(void **)field, kind);
    }
  }
}

static void load_struct(const json_t *array, void *value, const Field *fields) {
  for (size_t i = 0; fields[i].kind != END; i++) {
    load_field(json_array_get(array, i), (char *)value + fields[i].offset, fields[i].kind);
  }
}

void facts_load(const char *text, WeekResult *week) {
  json_auto_t *root = json_loads(text, 0, NULL);
  load_struct(root, week, week_fields);
}
