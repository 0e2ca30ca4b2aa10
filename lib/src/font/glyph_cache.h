// A cache with a bounded size, for glyph data that is expensive to decode.
#ifndef QP_FONT_GLYPH_CACHE_H
#define QP_FONT_GLYPH_CACHE_H

#include "base/array.h"
#include "base/table.h"

typedef struct qp_glyph_cache_entry {
    qp_key key;
    void *data;
    size_t byte_count;
} qp_glyph_cache_entry;

/// To initialize the cache, set `max_bytes` and zero the rest.
typedef struct qp_glyph_cache {
    size_t max_bytes; ///< Only an entry that is larger than this by itself makes it exceed this.
    size_t byte_count;
    uint64_t insertion_count;
    qp_table by_key;
    QP_ARRAY(qp_glyph_cache_entry) entries;
} qp_glyph_cache;

/// `variant` distinguishes the entries of one glyph.
static inline qp_key qp_glyph_cache_make_key(uint32_t font_id, uint32_t glyph_id, uint64_t variant)
{
    return (qp_key){(uint64_t)font_id << 32 | glyph_id, variant};
}

/// Returns the data of `key`, or NULL. It is valid until the next insertion or removal.
static inline void *qp_glyph_cache_find(const qp_glyph_cache *cache, qp_key key)
{
    const uint32_t index = qp_table_find(&cache->by_key, key);
    return index == QP_NONE ? nullptr : cache->entries.items[index].data;
}

/// Adds `byte_count` uninitialized bytes for `key`, which must not be in the cache, and evicts
/// other entries as needed. On failure it sets the context's error and returns NULL.
void *qp_glyph_cache_insert(qp_context *ctx, qp_glyph_cache *cache, qp_key key, size_t byte_count);

void qp_glyph_cache_remove_font(qp_context *ctx, qp_glyph_cache *cache, uint32_t font_id);
void qp_glyph_cache_release(qp_context *ctx, qp_glyph_cache *cache);

#endif
