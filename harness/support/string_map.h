// A hash map from strings to unsigned integers.
#ifndef QH_SUPPORT_STRING_MAP_H
#define QH_SUPPORT_STRING_MAP_H

#include <stddef.h>

/// A zero-initialized map is empty.
typedef struct qh_string_map {
    struct json_t *table;
} qh_string_map;

/// Copies `key`, and replaces any value that the key already has.
void qh_string_map_put(qh_string_map *map, const char *key, size_t value);

/// Returns false, and sets `*value` to 0, if `key` is absent.
bool qh_string_map_find(const qh_string_map *map, const char *key, size_t *value);

/// Returns the key with the smallest edit distance to `input`, or NULL if the map is empty.
const char *qh_string_map_find_nearest_key(const qh_string_map *map, const char *input);

void qh_string_map_free(qh_string_map *map);

#endif
