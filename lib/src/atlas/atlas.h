// The atlas's interface to the canvas: maps glyphs to texture slots, rasterizing and uploading them
// on a miss.
#ifndef QP_ATLAS_ATLAS_H
#define QP_ATLAS_ATLAS_H

#include "atlas/bitmap_cache.h"
#include "atlas/preload_queue.h"
#include "atlas/slot_cache.h"

typedef struct qp_atlas {
    qp_atlas_env env;
    qp_slot_cache slot_cache;
    qp_bitmap_cache bitmap_cache;
    qp_preload_queue preload_queue;
} qp_atlas;

/// Initializes an empty atlas and registers it as the listener of `builder`, so `atlas` must not
/// move afterwards. `desc` must come from qp_resolve_atlas_desc(), and is copied. The other
/// arguments must outlive the atlas.
void qp_atlas_init(qp_atlas *atlas, qp_list_builder *builder, const qp_backend_traits *traits,
                   qp_stats *stats, qp_profiler *profiler, const qp_atlas_desc *desc);
void qp_atlas_release(qp_atlas *atlas);

/// Empties the atlas and the pending draw list. Call it to recover from any failure in a frame.
void qp_atlas_reset(qp_atlas *atlas);

/// Starts a frame, and inserts the glyphs that are queued for preloading.
qp_status qp_atlas_begin_frame(qp_atlas *atlas);

/// Returns whether the atlas has been neither reset nor given preload requests since the last
/// frame.
static inline bool qp_atlas_is_up_to_date(const qp_atlas *atlas)
{
    return !atlas->env.builder->drop_textures &&
           atlas->preload_queue.resident_count == atlas->preload_queue.requests.count;
}

/// Returns whether nothing has been inserted since the atlas was initialized or reset.
static inline bool qp_atlas_is_empty(const qp_atlas *atlas)
{
    return atlas->slot_cache.entries.count == 0;
}

static inline bool qp_atlas_uses_run_bitmaps(const qp_atlas *atlas)
{
    return atlas->slot_cache.strategy->uses_run_bitmaps;
}

static inline qp_atlas_desc qp_atlas_get_desc(const qp_atlas *atlas)
{
    return atlas->slot_cache.desc;
}

/// Sets the `pages`, `texture_bytes` and `occupancy` of `stats`.
void qp_atlas_measure_usage(const qp_atlas *atlas, qp_stats *stats);

/// Writes up to `capacity` of the occupied slots to `slots`, and returns their total number.
size_t qp_atlas_get_slots(const qp_atlas *atlas, qp_slot *slots, size_t capacity);

/// If `texel_count` exceeds one page, adds enough color pages for it at once, up to the page limit.
/// Adding them one by one would copy the texture each time.
qp_status qp_atlas_reserve_color_pages(qp_atlas *atlas, double texel_count);

/// Rasterizes a glyph now, and queues it for insertion by the next qp_atlas_begin_frame().
qp_status qp_atlas_queue_preload(qp_atlas *atlas, const qp_strike *strike, uint32_t glyph_id,
                                 int phase);

/// Inserts a glyph that is not resident. This is the slow path of qp_atlas_get_glyph().
qp_status qp_atlas_insert_glyph(qp_atlas *atlas, const qp_strike *strike, qp_glyph_instance glyph,
                                const qp_atlas_entry **out);

/// Stores the glyph's entry in `*out`, or NULL if the glyph has no ink. The entry is valid until
/// the next call that can insert.
static inline qp_status qp_atlas_get_glyph(qp_atlas *atlas, const qp_strike *strike,
                                           qp_glyph_instance glyph, const qp_atlas_entry **out)
{
    *out = qp_slot_cache_find_entry(&atlas->slot_cache, qp_glyph_instance_make_key(glyph, strike));
    return *out ? QP_OK : qp_atlas_insert_glyph(atlas, strike, glyph, out);
}

/// Writes to `out` the entries of the leading `glyphs` that are resident in `texture_id`, and
/// returns their number. The function inserts nothing, so earlier entries stay valid.
static inline size_t qp_atlas_find_resident_glyphs(qp_atlas *atlas, const qp_strike *strike,
                                                   uint32_t texture_id,
                                                   const qp_glyph_instance *glyphs,
                                                   size_t glyph_count, const qp_atlas_entry **out)
{
    qp_slot_cache *cache = &atlas->slot_cache;
    const qp_table table = cache->by_key;
    size_t found_count = 0;
    for (; found_count < glyph_count; found_count++) {
        const uint32_t index =
            qp_table_find(&table, qp_glyph_instance_make_key(glyphs[found_count], strike));
        if (index == QP_NONE || cache->entries.items[index].slot.texture != texture_id)
            break;
        out[found_count] = &cache->entries.items[index];
        qp_slot_cache_touch_entry(cache, &cache->entries.items[index]);
    }
    atlas->env.stats->hits += found_count;
    return found_count;
}

#endif
