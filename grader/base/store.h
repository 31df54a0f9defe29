/* Keeps results. Whenever the program dies, a stored file is whole or is not there. */
#pragma once

#include "base/error.h"

/* Leaves a file alone that already has this text, and makes the folders of a new one. */
bool store_text(const char *path, const char *text, GError **error);
bool store_bytes(const char *path, GBytes *bytes, GError **error);
