// Reads the tokens of a JSON file with their lines. Jansson validates the file and decodes its
// strings, but it keeps no positions, so the tokens are located here.
#ifndef QH_SCENE_JSON_SOURCE_H
#define QH_SCENE_JSON_SOURCE_H

#include "support/files.h"

#include <jansson.h>

typedef enum qh_json_token_kind {
    QH_JSON_END_OF_FILE,
    QH_JSON_BEGIN_OBJECT,
    QH_JSON_BEGIN_ARRAY,
    QH_JSON_END_CONTAINER,
    QH_JSON_SCALAR, ///< A key, a string, a number or a boolean.
    QH_JSON_NULL,
} qh_json_token_kind;

typedef struct qh_json_token {
    qh_json_token_kind kind;
    size_t line;
    const char *text; ///< The decoded text, without a NUL. It is valid until the next token.
    size_t byte_count;
} qh_json_token;

typedef struct qh_json_source {
    qh_bytes bytes;
    size_t offset, line;
    json_t *decoded_string; ///< The owner of the last token's text, if that had escapes.
} qh_json_source;

/// Fails if the file is not JSON, or exceeds `max_bytes` or `max_values` keys and values. The
/// caller must close `source` even after a failure.
bool qh_json_source_open(qh_json_source *source, const char *path, size_t max_bytes,
                         size_t max_values, qh_error *error);
void qh_json_source_close(qh_json_source *source);

qh_json_token qh_json_source_read_token(qh_json_source *source);

#endif
