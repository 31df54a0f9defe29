/* TODO(), the body of every function that you have not written yet. Given. */
#pragma once

/* Ends the test or program, naming the function that is not started. */
#define TODO() course_todo(__func__, __FILE__, __LINE__)

_Noreturn void course_todo(const char *function, const char *file, int line);
