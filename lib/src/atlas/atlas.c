#include "atlas/atlas.h"

#include <string.h>

void qp_atlas_init(qp_atlas *atlas, qp_list_builder *builder, const qp_backend_traits *traits,
                   qp_stats *stats, qp_profiler *profiler, const qp_atlas_desc *desc)
{
    const qp_atlas_env env = {builder->ctx, builder, traits, stats, profiler};
    *atlas = (qp_atlas){.env = env, .bitmap_cache = {.env = env}};
    qp_slot_cache_init(&atlas->slot_cache, &env, desc);
}

void qp_atlas_release(qp_atlas *atlas)
{
    qp_context *ctx = atlas->env.ctx;
    qp_preload_queue_release(ctx, &atlas->preload_queue);
    qp_bitmap_cache_release(&atlas->bitmap_cache);
    qp_slot_cache_clear(&atlas->slot_cache);
}

void qp_atlas_reset(qp_atlas *atlas)
{
    qp_slot_cache_clear(&atlas->slot_cache);
    qp_list_builder_reset(atlas->env.builder);
    atlas->preload_queue.resident_count = 0;
}

void qp_atlas_measure_usage(const qp_atlas *atlas, qp_stats *stats)
{
    qp_slot_cache_measure_usage(&atlas->slot_cache, stats);
}

size_t qp_atlas_get_slots(const qp_atlas *atlas, qp_slot *slots, size_t capacity)
{
    return qp_slot_cache_get_slots(&atlas->slot_cache, slots, capacity);
}

qp_status qp_atlas_reserve_color_pages(qp_atlas *atlas, double texel_count)
{
    const double page_px = atlas->slot_cache.desc.page_px;
    return texel_count > page_px * page_px
               ? qp_slot_cache_reserve_pages(&atlas->slot_cache, QP_POOL_COLOR,
                                             texel_count / page_px / page_px)
               : QP_OK;
}

static bool is_static(const qp_atlas *atlas)
{
    return atlas->slot_cache.strategy->eviction_unit == QP_EVICT_NEVER;
}

/// `*out` is valid until the next call on the bitmap cache.
static qp_status get_bitmap(qp_atlas *atlas, const qp_strike *strike, uint32_t glyph_id, int phase,
                            const qp_cached_bitmap **out)
{
    uint32_t index = 0;
    qp_bitmap_cache_clear_if_full(&atlas->bitmap_cache);
    QP_TRY(qp_bitmap_cache_get_glyph(&atlas->bitmap_cache, strike, glyph_id, phase, &index));
    *out = &atlas->bitmap_cache.bitmaps.items[index];
    return QP_OK;
}

/// Allocates a slot for `bitmap`, and uploads the bitmap together with a transparent gutter.
static qp_status insert_bitmap(qp_atlas *atlas, qp_key key, const qp_cached_bitmap *bitmap,
                               const qp_atlas_entry **out)
{
    const qp_image_info image = bitmap->image;
    uint8_t *slot_texels = nullptr;
    QP_TRY(qp_slot_cache_insert_entry(&atlas->slot_cache, key, image, out, &slot_texels));
    const size_t slot_stride = (size_t)(*out)->slot.width * image.format;
    memset(slot_texels, 0, slot_stride * (*out)->slot.height);

    const uint8_t *source = atlas->bitmap_cache.texels.items + bitmap->offset;
    uint8_t *destination = slot_texels + QP_GUTTER_PX * (slot_stride + image.format);
    for (size_t y = 0; y < (size_t)image.height; y++)
        memcpy(destination + y * slot_stride, source + y * bitmap->stride,
               (size_t)image.width * image.format);
    return QP_OK;
}

qp_status qp_atlas_insert_glyph(qp_atlas *atlas, const qp_strike *strike, qp_glyph_instance glyph,
                                const qp_atlas_entry **out)
{
    const qp_cached_bitmap *bitmap = nullptr;
    *out = nullptr;
    QP_TRY(get_bitmap(atlas, strike, glyph.glyph_id, qp_glyph_instance_get_phase(glyph), &bitmap));
    if (!bitmap->image.has_ink)
        return QP_OK;
    if (is_static(atlas) && qp_slot_cache_fits_in_page(&atlas->slot_cache, bitmap->image))
        return qp_fail(atlas->env.ctx, QP_ERR_ATLAS,
                       "glyph %u at %g px is not in the static atlas: preload its character at "
                       "that size",
                       glyph.glyph_id, (double)strike->params.size_px);
    QP_TRY_PROFILED(atlas->env.profiler, &atlas->env.stats->pack_ns,
                    insert_bitmap(atlas, qp_glyph_instance_make_key(glyph, strike), bitmap, out));
    return QP_OK;
}

qp_status qp_atlas_queue_preload(qp_atlas *atlas, const qp_strike *strike, uint32_t glyph_id,
                                 int phase)
{
    qp_preload_queue *queue = &atlas->preload_queue;
    if (qp_preload_queue_contains_key(queue, qp_make_glyph_key(strike, glyph_id, phase)))
        return QP_OK;
    const qp_cached_bitmap *bitmap = nullptr;
    QP_TRY(get_bitmap(atlas, strike, glyph_id, phase, &bitmap));
    if (!bitmap->image.has_ink)
        return QP_OK;
    const qp_preload_request request = {*strike, glyph_id, phase, bitmap->image.height};
    return qp_preload_queue_add_request(atlas->env.ctx, queue, &request);
}

static qp_status preload_glyph(qp_atlas *atlas, const qp_preload_request *request)
{
    const qp_key key = qp_preload_request_make_key(request);
    if (qp_table_find(&atlas->slot_cache.by_key, key) != QP_NONE)
        return QP_OK;
    const qp_cached_bitmap *bitmap = nullptr;
    const qp_atlas_entry *entry = nullptr;
    QP_TRY(get_bitmap(atlas, &request->strike, request->glyph_id, request->phase, &bitmap));
    return insert_bitmap(atlas, key, bitmap, &entry);
}

qp_status qp_atlas_begin_frame(qp_atlas *atlas)
{
    QP_TRY(qp_slot_cache_begin_frame(&atlas->slot_cache));
    qp_preload_queue *queue = &atlas->preload_queue;
    qp_preload_queue_sort_new_requests(queue);
    for (; queue->resident_count < queue->requests.count; queue->resident_count++) {
        const qp_status status =
            preload_glyph(atlas, &queue->requests.items[queue->resident_count]);
        // New requests that cannot fit are discarded, or every later frame would fail too.
        if (status == QP_ERR_ATLAS || status == QP_ERR_LIMIT)
            qp_preload_queue_commit_prefix(queue, queue->committed_count);
        if (status != QP_OK)
            return status;
    }
    qp_preload_queue_commit_prefix(queue, is_static(atlas) ? queue->requests.count : 0);
    return QP_OK;
}
