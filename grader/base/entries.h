/* A cache: a folder of entries, each found by a key of any length. An entry is sealed with a hash
 * of its key and contents, so one that is emptied, cut short, changed or renamed is not found. */
#pragma once

#include "base/error.h"

/* NULL if there is no such entry. */
GBytes *entry_recall(const char *folder, const char *key);
char *entry_recall_text(const char *folder, const char *key);

bool entry_store(const char *folder, const char *key, GBytes *contents, GError **error);
bool entry_store_text(const char *folder, const char *key, const char *text, GError **error);
