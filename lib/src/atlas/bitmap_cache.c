#include "atlas/bitmap_cache.h"
#include "raster/rasterize.h"

#include <string.h>

static constexpr int MAX_TEXEL_BYTES = 24 << 20;
static constexpr int MAX_BITMAPS = 1 << 17;
static constexpr size_t READABLE_SLACK_BYTES = 32;

void qp_bitmap_cache_release(qp_bitmap_cache *cache)
{
    qp_context *ctx = cache->env.ctx;
    qp_free(ctx, cache->by_key.buckets);
    qp_free(ctx, cache->bitmaps.items);
    qp_free(ctx, cache->texels.items);
    qp_sdf_scratch_release(ctx, &cache->sdf_scratch);
    qp_curve_table_scratch_release(ctx, &cache->curve_table_scratch);
}

static bool exceeds_limits(const qp_bitmap_cache *cache, size_t factor)
{
    return cache->texels.count >= factor * MAX_TEXEL_BYTES ||
           cache->bitmaps.count >= factor * MAX_BITMAPS;
}

bool qp_bitmap_cache_is_full(const qp_bitmap_cache *cache)
{
    return exceeds_limits(cache, 1);
}

void qp_bitmap_cache_clear_if_full(qp_bitmap_cache *cache)
{
    if (cache->pin != QP_BITMAPS_UNPINNED || !qp_bitmap_cache_is_full(cache))
        return;
    cache->clear_count++;
    qp_table_clear(&cache->by_key);
    cache->bitmaps.count = cache->texels.count = 0;
}

/// Sets all of `*out` for a curve table, and only `out->bitmap` for the other kinds of image.
static qp_status rasterize_glyph(qp_bitmap_cache *cache, const qp_strike *strike, uint32_t glyph_id,
                                 int phase, qp_curve_table *out)
{
    qp_context *ctx = cache->env.ctx;
    qp_font *font = strike->params.font;
    if (strike->image_kind == QP_GLYPH_IMAGE_CURVES)
        return qp_build_curve_table(ctx, &cache->curve_table_scratch, font, glyph_id, out);
    if (strike->image_kind == QP_GLYPH_IMAGE_SDF)
        return qp_rasterize_sdf(ctx, &cache->sdf_scratch, font, glyph_id, &out->bitmap);
    return qp_rasterize_bitmap(&strike->params, glyph_id, phase, &out->bitmap);
}

qp_status qp_bitmap_cache_insert_bitmap(qp_bitmap_cache *cache, qp_key key, qp_bitmap bitmap,
                                        uint32_t *index)
{
    if (cache->pin != QP_BITMAPS_UNPINNED && exceeds_limits(cache, 2)) {
        cache->pin = QP_BITMAPS_OVERFLOWED;
        return QP_ERR_LIMIT;
    }
    const qp_atlas_env *env = &cache->env;

    // The transparent texel after each row is also the left border of the next row.
    const size_t row_bytes = (size_t)bitmap.width * bitmap.format;
    const size_t stride = row_bytes + bitmap.format;
    const size_t border_bytes = stride + bitmap.format;
    const size_t total_bytes = border_bytes + stride * (size_t)(bitmap.height + 1);
    QP_TRY(qp_array_reserve(env->ctx, &cache->bitmaps, 1));
    QP_TRY(qp_array_reserve(env->ctx, &cache->texels, total_bytes + READABLE_SLACK_BYTES));
    *index = (uint32_t)cache->bitmaps.count;
    QP_TRY(qp_table_put(env->ctx, &cache->by_key, key, *index));

    const qp_image_info image = {.format = bitmap.format,
                                 .left = bitmap.left,
                                 .top = bitmap.top,
                                 .width = bitmap.width,
                                 .height = bitmap.height,
                                 .has_ink = bitmap.width > 0};
    qp_array_push(&cache->bitmaps) =
        (qp_cached_bitmap){image, (uint32_t)stride, cache->texels.count + border_bytes};
    uint8_t *block =
        memset(cache->texels.items + cache->texels.count, 0, total_bytes + READABLE_SLACK_BYTES);
    for (int y = 0; y < bitmap.height; y++)
        memcpy(block + border_bytes + (size_t)y * stride, qp_bitmap_get_row(&bitmap, y), row_bytes);
    cache->texels.count += total_bytes;
    return QP_OK;
}

qp_status qp_bitmap_cache_insert_glyph(qp_bitmap_cache *cache, const qp_strike *strike,
                                       uint32_t glyph_id, int phase, uint32_t *index)
{
    const qp_atlas_env *env = &cache->env;
    qp_curve_table result = {};
    QP_TRY_PROFILED(env->profiler, &env->stats->rasterize_ns,
                    rasterize_glyph(cache, strike, glyph_id, phase, &result));
    env->stats->rasterized++;
    QP_TRY(qp_bitmap_cache_insert_bitmap(cache, qp_make_glyph_key(strike, glyph_id, phase),
                                         result.bitmap, index));
    cache->bitmaps.items[*index].image.ink_width = result.ink_width;
    cache->bitmaps.items[*index].image.ink_height = result.ink_height;
    return QP_OK;
}
