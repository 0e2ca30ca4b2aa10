// Key-value metadata of an image, which PNG files store in text chunks.
#ifndef QH_SUPPORT_IMAGE_METADATA_H
#define QH_SUPPORT_IMAGE_METADATA_H

#include "support/memory.h"

typedef struct qh_metadata_entry {
    char *key;   ///< PNG requires 1 to 79 ASCII characters, with single spaces between words.
    char *value; ///< The value is UTF-8.
} qh_metadata_entry;

/// A zero-initialized list is empty. A key may occur more than once.
typedef QH_ARRAY(qh_metadata_entry) qh_metadata;

/// Appends copies of `key` and `value`.
void qh_metadata_add(qh_metadata *metadata, const char *key, const char *value);

/// Returns the first value of `key`, or NULL.
const char *qh_metadata_find(const qh_metadata *metadata, const char *key);

void qh_metadata_free(qh_metadata *metadata);

#endif
