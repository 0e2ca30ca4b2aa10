// Caches glyph images on the CPU, so that neither an eviction from the atlas nor a new run bitmap
// rasterizes a glyph again.
#ifndef QP_ATLAS_BITMAP_CACHE_H
#define QP_ATLAS_BITMAP_CACHE_H

#include "atlas/environment.h"
#include "atlas/image_info.h"
#include "atlas/strike.h"
#include "raster/curve_table.h"
#include "raster/sdf.h"

typedef struct qp_cached_bitmap {
    qp_image_info image;
    uint32_t stride;
    size_t offset; ///< The index of the top left texel in qp_bitmap_cache.texels.
} qp_cached_bitmap;

/// A pinned cache is not cleared. At twice its size limit, insertions fail without a message.
typedef enum qp_bitmap_pin {
    QP_BITMAPS_UNPINNED,
    QP_BITMAPS_PINNED,
    QP_BITMAPS_OVERFLOWED, ///< The cache is pinned, and an insertion has failed for that reason.
} qp_bitmap_pin;

/// To initialize the cache, set `env` and zero the rest.
typedef struct qp_bitmap_cache {
    qp_atlas_env env;
    qp_table by_key;
    QP_ARRAY(qp_cached_bitmap) bitmaps;
    QP_ARRAY(uint8_t) texels;
    uint64_t clear_count; ///< An offset identifies an image for as long as this value is the same.
    qp_bitmap_pin pin;
    qp_sdf_scratch sdf_scratch;
    qp_curve_table_scratch curve_table_scratch;
} qp_bitmap_cache;

void qp_bitmap_cache_release(qp_bitmap_cache *cache);

bool qp_bitmap_cache_is_full(const qp_bitmap_cache *cache);

/// Empties the cache if it is full and not pinned. Only this call invalidates indices.
void qp_bitmap_cache_clear_if_full(qp_bitmap_cache *cache);

/// Stores a copy of `bitmap`, which must not be an image of the cache, under a new `key`.
qp_status qp_bitmap_cache_insert_bitmap(qp_bitmap_cache *cache, qp_key key, qp_bitmap bitmap,
                                        uint32_t *index);

/// Rasterizes a glyph that is not cached. This is the slow path of qp_bitmap_cache_get_glyph().
qp_status qp_bitmap_cache_insert_glyph(qp_bitmap_cache *cache, const qp_strike *strike,
                                       uint32_t glyph_id, int phase, uint32_t *index);

/// Stores the glyph's index in `cache->bitmaps` in `*index`, rasterizing the glyph if necessary.
static inline qp_status qp_bitmap_cache_get_glyph(qp_bitmap_cache *cache, const qp_strike *strike,
                                                  uint32_t glyph_id, int phase, uint32_t *index)
{
    *index = qp_table_find(&cache->by_key, qp_make_glyph_key(strike, glyph_id, phase));
    return *index != QP_NONE ? QP_OK
                             : qp_bitmap_cache_insert_glyph(cache, strike, glyph_id, phase, index);
}

/// Returns the image `index`, which is valid until the next insertion. It has a transparent border
/// of one texel, as qp_sampler requires, and the 32 bytes after each row or border row are
/// readable.
static inline qp_bitmap qp_bitmap_cache_get_bitmap(const qp_bitmap_cache *cache, uint32_t index)
{
    const qp_cached_bitmap *bitmap = &cache->bitmaps.items[index];
    const qp_image_info *image = &bitmap->image;
    return (qp_bitmap){image->format,
                       image->width,
                       image->height,
                       image->left,
                       image->top,
                       bitmap->stride,
                       cache->texels.items + bitmap->offset};
}

#endif
