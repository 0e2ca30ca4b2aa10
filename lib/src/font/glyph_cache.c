#include "font/glyph_cache.h"

static void remove_entry(qp_context *ctx, qp_glyph_cache *cache, size_t index)
{
    qp_glyph_cache_entry *entry = &cache->entries.items[index];
    qp_table_probe(&cache->by_key, qp_array_last(&cache->entries).key)->value = (uint32_t)index;
    qp_table_remove(&cache->by_key, entry->key);
    qp_free(ctx, entry->data);
    cache->byte_count -= entry->byte_count;
    *entry = cache->entries.items[--cache->entries.count];
}

void *qp_glyph_cache_insert(qp_context *ctx, qp_glyph_cache *cache, qp_key key, size_t byte_count)
{
    // The victim is pseudorandom. Frames repeat their glyphs in order, so evicting the oldest entry
    // would miss on every glyph as soon as they exceed the cache.
    while (cache->entries.count && cache->byte_count + byte_count > cache->max_bytes)
        remove_entry(ctx, cache,
                     qp_hash_key((qp_key){cache->insertion_count, cache->byte_count}) %
                         cache->entries.count);
    if (qp_array_reserve(ctx, &cache->entries, 1) != QP_OK ||
        qp_table_reserve(ctx, &cache->by_key) != QP_OK)
        return nullptr;
    void *data = qp_realloc(ctx, nullptr, byte_count);
    if (!data)
        return nullptr;
    (void)qp_table_put(ctx, &cache->by_key, key, (uint32_t)cache->entries.count);
    qp_array_push(&cache->entries) = (qp_glyph_cache_entry){key, data, byte_count};
    cache->byte_count += byte_count;
    cache->insertion_count++;
    return data;
}

void qp_glyph_cache_remove_font(qp_context *ctx, qp_glyph_cache *cache, uint32_t font_id)
{
    for (size_t i = cache->entries.count; i-- > 0;)
        if (cache->entries.items[i].key.low >> 32 == font_id)
            remove_entry(ctx, cache, i);
}

void qp_glyph_cache_release(qp_context *ctx, qp_glyph_cache *cache)
{
    for (size_t i = 0; i < cache->entries.count; i++)
        qp_free(ctx, cache->entries.items[i].data);
    qp_free(ctx, cache->entries.items);
    qp_free(ctx, cache->by_key.buckets);
}
