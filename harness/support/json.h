// Helpers for producing JSON with Jansson.
#ifndef QH_SUPPORT_JSON_H
#define QH_SUPPORT_JSON_H

#include "support/error.h"

#include <jansson.h>

/// Creates a JSON string from `text`. If `text` is not valid UTF-8, as a file name may not be, each
/// non-ASCII byte becomes "?".
json_t *qh_json_create_string(const char *text);

/// Writes `value` to `path` atomically, and releases `value`.
bool qh_json_write_file(json_t *value, const char *path, qh_error *error);

/// Prints `value` to standard output, and releases it.
void qh_json_print(json_t *value);

#endif
