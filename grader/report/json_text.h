/* What the reports that are JSON share. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* 70 and not 70.0. */
json_t *json_points(double value);

/* Appends `root` and a newline, and releases it. */
void json_append(GString *out, json_t *root, size_t flags);
