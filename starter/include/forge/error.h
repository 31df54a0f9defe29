/* The pending error. Given.
 *
 * A call that fails sets the pending error, returns NULL or false, and changes nothing else.
 * A call that is handed NULL in place of an object fails too, but leaves the pending error as it
 * is. So a chain such as f(g(h(x))) is checked once, and the message names the first cause.
 * A call that succeeds does not clear the error: look at it only after a failure.
 *
 * If a call has several reasons to fail, it may report any one of them, unless its contract says
 * which comes first. The order in which a contract lists them means nothing, and is not tested.
 * A NULL object counts as one such reason. It is best checked first, so that the first cause is
 * kept, but no test passes one together with another fault. */
#pragma once

typedef enum {
  ERROR_NONE,
  ERROR_VALUE, /* a bad size, shape or setting */
  ERROR_KEY,   /* a name that is missing or unexpected */
  ERROR_INDEX, /* an index or axis out of range */
  ERROR_TYPE,  /* the wrong dtype or kind of object */
  ERROR_IO,    /* a file that cannot be read or written, or is damaged */
} ErrorKind;

/* Longer messages are cut short and end in "...". */
enum { ERROR_MESSAGE_SIZE = 16384 };

/* Replaces the pending error. Formats like printf; error_message() may be an argument. */
void error_set(ErrorKind kind, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds text to the end of the pending error's message. */
void error_append(const char *format, ...) __attribute__((format(printf, 1, 2)));

void error_clear(void);

/* ERROR_NONE and "" when no error is pending. */
ErrorKind error_kind(void);
const char *error_message(void);

/* "ERROR_VALUE", "ERROR_KEY", and so on. */
const char *error_kind_name(ErrorKind kind);

/* Prints a message and aborts. For bugs in the program, never for bad input. */
_Noreturn void panic(const char *format, ...) __attribute__((format(printf, 1, 2)));
