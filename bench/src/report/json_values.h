// Creates and reads the values of the benchmark's JSON documents.
#ifndef BENCH_REPORT_JSON_VALUES_H
#define BENCH_REPORT_JSON_VALUES_H

#include "support/error.h"

#include <jansson.h>

/// A NULL `string` and a `value` that is not finite are encoded as null.
json_t *bench_json_encode_string(const char *string);
json_t *bench_json_encode_real(double value);

void bench_json_append_text(json_t *array, const char *format, ...) QH_PRINTF(2);

/// These return "" or 0 if `object` is NULL or has no `key` of that type.
const char *bench_json_get_string(const json_t *object, const char *key);
double bench_json_get_number(const json_t *object, const char *key);

bool bench_json_has_string(const json_t *object, const char *key, const char *value);

/// Parses the file of an earlier run. `role` names its purpose in an error. Returns NULL on
/// failure.
json_t *bench_json_load_file(const char *path, const char *role, qh_error *error);

#endif
