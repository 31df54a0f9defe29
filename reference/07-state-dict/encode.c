/* Turning a state dict into the bytes of a safetensors file. The contract is in
 * forge/checkpoint.h. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "forge/checkpoint.h"
#include "forge/safetensors.h"

// @solution
/* Text that grows as it is written. It has no final NUL. */
typedef struct {
  char *bytes;
  size_t length;
  size_t capacity;
} Text;

// @solution
static void add_char(Text *text, char character) {
  if (text->length == text->capacity) {
    text->capacity = text->capacity == 0 ? 256 : 2 * text->capacity;
    text->bytes = checked_realloc(text->bytes, text->capacity, 1);
  }
  text->bytes[text->length++] = character;
}

// @solution
static void add_string(Text *text, const char *string) {
  for (; *string != '\0'; string++) {
    add_char(text, *string);
  }
}

// @solution
static void add_quoted(Text *text, const char *string) {
  add_char(text, '"');
  for (; *string != '\0'; string++) {
    if (*string == '"' || *string == '\\') {
      add_char(text, '\\');
    }
    add_char(text, *string);
  }
  add_char(text, '"');
}

// @solution
static void add_numbers(Text *text, const int64_t numbers[], int count) {
  add_char(text, '[');
  for (int i = 0; i < count; i++) {
    char digits[sizeof ",-9223372036854775808"];
    snprintf(digits, sizeof digits, "%s%" PRId64, i == 0 ? "" : ",", numbers[i]);
    add_string(text, digits);
  }
  add_char(text, ']');
}

// @solution
static int64_t byte_count(const Tensor *tensor) {
  return tensor_numel(tensor) * (int64_t)dtype_size(tensor->dtype);
}

// @solution
static void add_description(Text *header, const DictItem *item, int64_t begin) {
  const Tensor *tensor = item->value;
  add_quoted(header, item->name);
  add_string(header, ":{\"dtype\":");
  add_quoted(header, safetensors_dtype_name(tensor->dtype));
  add_string(header, ",\"shape\":");
  add_numbers(header, tensor->shape.dims, tensor->shape.rank);
  add_string(header, ",\"data_offsets\":");
  add_numbers(header, (int64_t[]){begin, begin + byte_count(tensor)}, 2);
  add_char(header, '}');
}

// @solution
/* Writes the whole header, and returns the size of the data that it describes. */
static int64_t write_header(Text *header, const StateDict *state) {
  int64_t data_bytes = 0;
  add_char(header, '{');
  for (int64_t i = 0; i < state->count; i++) {
    add_string(header, i == 0 ? "" : ",");
    add_description(header, &state->items[i], data_bytes);
    data_bytes += byte_count(state->items[i].value);
  }
  add_char(header, '}');
  while (header->length % 8 != 0) {
    add_char(header, ' ');
  }
  return data_bytes;
}

// @solution
/* memcpy needs no alignment, and every machine that Forge runs on is little-endian. */
static void write_file(char *out, const Text *header, const StateDict *state) {
  uint64_t length = header->length;
  memcpy(out, &length, SAFETENSORS_LENGTH_BYTES);
  out += SAFETENSORS_LENGTH_BYTES;
  memcpy(out, header->bytes, header->length);
  out += header->length;
  for (int64_t i = 0; i < state->count; i++) {
    SCOPE;
    const Tensor *packed = raw_contiguous(state->items[i].value);
    memcpy(out, tensor_data(packed), byte_count(packed));
    out += byte_count(packed);
  }
}

// @exercise
Storage *checkpoint_encode(const StateDict *state) {
  if (state == NULL) {
    return NULL;
  }
  SCOPE;
  Text header = {0};
  int64_t data_bytes = write_header(&header, state);
  Storage *file = storage_new(SAFETENSORS_LENGTH_BYTES + header.length + data_bytes);
  write_file(file->data, &header, state);
  free(header.bytes);
  /* The reader knows best which names and sizes it can take. */
  if (safetensors_parse(file->data, file->bytes) == NULL) {
    error_set(ERROR_VALUE, "this state could not be read back: %s", error_message());
    return NULL;
  }
  return scope_export(file);
}
