// Parses a YAML or JSON file into a tree with line numbers, with aliases and merge keys resolved.
//
// The tree is built from libyaml's events, because libyaml's own document API uses several times
// the memory, finds anchors by linear search and enforces no limits.
#ifndef QH_SCENE_DOCUMENT_H
#define QH_SCENE_DOCUMENT_H

#include "support/memory.h"

#include <stdint.h>

/// These two limits keep libyaml's parse time under one second.
static constexpr int QH_MAX_FILE_BYTES = 32 << 20;
static constexpr int QH_MAX_WRITTEN_NODES = 3'000'000;

static constexpr int QH_MAX_NESTING_DEPTH = 32;
static constexpr int QH_MAX_LIST_ENTRIES = 1'000'000;

/// These two limits count each alias as the whole subtree that it refers to.
static constexpr int QH_MAX_EXPANDED_NODES = 20'000'000;
static constexpr int QH_MAX_EXPANDED_BYTES = 128 << 20;

typedef enum qh_node_kind {
    QH_NODE_EMPTY, ///< An absent value, the root of an empty file, or JSON's null, with that text.
    QH_NODE_SCALAR,
    QH_NODE_LIST,
    QH_NODE_MAP,
} qh_node_kind;

typedef struct qh_node {
    uint32_t line : 29;
    uint32_t kind : 2;      ///< A qh_node_kind.
    uint32_t is_merged : 1; ///< The key came from `<<`, so an earlier equal key overrides it.
    uint32_t count;         ///< The number of bytes in `text`, or of nodes in `children`.
    union {
        const char *text;               ///< NUL-terminated UTF-8.
        const struct qh_node *children; ///< In a map, keys and values alternate.
    };
} qh_node;

typedef struct qh_document {
    qh_node root;
    QH_ARRAY(void *) blocks; ///< The heap blocks that the document owns.
} qh_document;

/// A `path` that ends in .json is read as JSON, and any other as YAML.
/// The caller must call qh_document_free() even after a failure.
bool qh_document_read(qh_document *document, const char *path, qh_error *error);
void qh_document_free(qh_document *document);

/// Allocates a zeroed array that is freed with `document`.
void *qh_document_alloc(qh_document *document, size_t count, size_t item_bytes);

/// Returns the value of `key`, or NULL if the key is absent or `map` is not a map.
const qh_node *qh_node_find_value(const qh_node *map, const char *key);

static inline bool qh_node_has_key(const qh_node *map, const char *key)
{
    return qh_node_find_value(map, key) != nullptr;
}

#endif
