/* Opening and replacing whole files safely. Given. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Files are read whole, so they must fit in memory. */
#define FILE_MAX_BYTES (INT64_C(4) << 30)

/* Opens a file for reading, and writes its size in bytes to *size. Close it with fclose.
 *
 * Fails with ERROR_IO if it cannot be opened, is not a regular file or is larger than
 * FILE_MAX_BYTES; the message has the path and the cause. */
FILE *file_open(const char *path, size_t *size);

/* Makes `path` a file that holds exactly these bytes, atomically: they go to a temporary file
 * beside it, which is flushed to disk and then renamed. Whatever happens, `path` is the whole old
 * file or the whole new one. An old file's permissions are kept. A symbolic link to a file is
 * replaced, not followed.
 *
 * Fails with ERROR_IO, leaving no temporary file, if writing fails, `path` is something other than
 * a regular file, or `size` is above FILE_MAX_BYTES; the message has the path and the cause. */
bool file_replace(const char *path, const void *bytes, size_t size);
