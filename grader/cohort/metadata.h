/* What Gradescope tells an autograder about the submission that it is grading. */
#pragma once

#include "base/error.h"
#include "result/result.h"

/* Sets when it came and when it was due, the student's own extension included. */
bool metadata_read(const char *path, Terms *terms, GError **error);
