#include "draw/run_bitmaps.h"
#include "draw_list/depth_range.h"

#include <string.h>

/// A longer queue is flushed before the next command, which bounds its memory.
static constexpr size_t MAX_QUEUED_SPRITES = 1 << 17;

/// llvmpipe shades four pixels at a time, and any remainder in a slow scalar loop. It also copies
/// each row of texels first unless u and x are equal modulo four.
static constexpr int ALIGNMENT_PX = 4;

void qp_run_bitmap_queue_release(qp_context *ctx, qp_run_bitmap_queue *queue)
{
    qp_sprite_list_release(ctx, &queue->converter.list);
    qp_tiler_release(ctx, &queue->tiler);
    qp_tile_release(ctx, &queue->tile);
}

void qp_run_bitmap_queue_reset(qp_run_bitmap_queue *queue, qp_atlas *atlas,
                               qp_overlap_cache *overlap_cache)
{
    queue->atlas = atlas;
    queue->converter.bitmap_cache = &atlas->bitmap_cache;
    queue->converter.overlap_cache = overlap_cache;
    qp_sprite_converter_clear(&queue->converter);
}

/// Composes `queue->tile`. The image is padded to be aligned where it is first drawn.
static qp_status insert_run_bitmap(qp_run_bitmap_queue *queue, qp_key key, qp_ibox bounds,
                                   const qp_atlas_entry **out)
{
    qp_atlas *atlas = queue->atlas;
    const int padding = bounds.left % ALIGNMENT_PX;
    const qp_image_info image = {
        .format = QP_TEXEL_RGBA,
        .left = -padding,
        .width = qp_round_up(padding + bounds.right - bounds.left, ALIGNMENT_PX),
        .height = bounds.bottom - bounds.top,
        .is_run_bitmap = true};
    uint8_t *texels = nullptr;
    QP_TRY(qp_slot_cache_insert_entry(&atlas->slot_cache, key, image, out, &texels));
    const bool is_bgra = atlas->env.traits->prefers_bgra;
    qp_array_last(&atlas->env.builder->uploads).bgra = is_bgra;
    const size_t stride = (size_t)image.width * QP_TEXEL_RGBA;
    memset(texels, 0, stride * (size_t)image.height);
    static_assert(QP_UPLOAD_SLACK_BYTES >= QP_BLENDER_SLACK_BYTES);
    return qp_tile_compose(
        atlas->env.ctx, &queue->tile, atlas->bitmap_cache.texels.items,
        (qp_blend_target){texels + (size_t)padding * QP_TEXEL_RGBA, stride, image.height, is_bgra});
}

static qp_status emit_quad(const qp_run_bitmap_queue *queue, const qp_atlas_entry *entry,
                           qp_ibox bounds)
{
    qp_list_builder *builder = queue->atlas->env.builder;
    const int image_x = bounds.left + entry->image.left;
    const int left = qp_max(image_x, 0);
    const float width = (float)(qp_min(image_x + entry->image.width, builder->width_px) - left);
    const float height = (float)entry->image.height;
    QP_TRY(qp_list_builder_set_batch_state(builder, &(qp_batch){.texture = entry->slot.texture,
                                                                .sampling = QP_SAMPLING_ALIGNED,
                                                                .depth_test = queue->depth_test}));
    QP_TRY(qp_array_reserve(builder->ctx, &builder->quads, 1));
    builder->quads.items[builder->quads.count] =
        (qp_quad){.origin = {(float)left, (float)bounds.top, queue->depth, 1},
                  .across.x = width,
                  .down.y = height,
                  .u = (float)(entry->slot.x + left - image_x),
                  .v = entry->slot.y,
                  .width = width,
                  .height = height,
                  .page = entry->slot.page,
                  .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    return qp_list_builder_commit_quads(builder, 1);
}

static qp_status emit_tile(qp_run_bitmap_queue *queue, size_t tile_index)
{
    qp_atlas *atlas = queue->atlas;
    const qp_region *region = &queue->tiler.tiles.items[tile_index];
    QP_TRY(qp_tile_load_sprites(atlas->env.ctx, &queue->tile, &queue->converter.list, &queue->tiler,
                                tile_index));
    if (queue->tile.content.sprites.count == 0)
        return QP_OK;
    const qp_key key = qp_tile_compute_key(&queue->tile, atlas->bitmap_cache.clear_count);
    const qp_atlas_entry *entry = qp_slot_cache_find_entry(&atlas->slot_cache, key);
    if (!entry)
        QP_TRY_PROFILED(atlas->env.profiler, &atlas->env.stats->pack_ns,
                        insert_run_bitmap(queue, key, region->bounds, &entry));
    return emit_quad(queue, entry, region->bounds);
}

static qp_status emit_tiles(qp_run_bitmap_queue *queue)
{
    qp_atlas *atlas = queue->atlas;
    qp_tiler *tiler = &queue->tiler;
    const int page_px = qp_atlas_get_desc(atlas).page_px;
    QP_TRY(qp_tiler_divide_sprites(atlas->env.ctx, tiler, &queue->converter.list,
                                   (page_px / ALIGNMENT_PX - 1) * ALIGNMENT_PX));
    // The run bitmaps of a first frame may fill several pages, which are cheaper to add at once.
    if (qp_atlas_is_empty(atlas)) {
        double texel_count = 0;
        for (size_t i = 0; i < tiler->tiles.count; i++) {
            const qp_ibox box = tiler->tiles.items[i].bounds;
            texel_count += (box.right - box.left + ALIGNMENT_PX) * (box.bottom - box.top + 1);
        }
        QP_TRY(qp_atlas_reserve_color_pages(atlas, texel_count));
    }
    for (size_t i = 0; i < tiler->tiles.count; i++)
        QP_TRY(emit_tile(queue, i));
    return QP_OK;
}

qp_status qp_run_bitmap_queue_flush(qp_run_bitmap_queue *queue)
{
    queue->atlas->env.stats->glyphs += queue->converter.glyph_count;
    const qp_status status = queue->converter.list.sprites.count ? emit_tiles(queue) : QP_OK;
    qp_sprite_converter_clear(&queue->converter);
    return status;
}

qp_status qp_run_bitmap_queue_add(qp_run_bitmap_queue *queue, const qp_frame *frame,
                                  const qp_draw_command *command, const qp_translucent_pass *pass,
                                  bool *is_queued)
{
    *is_queued = false;
    if (!(pass ? qp_should_compose_pass(frame, pass) : qp_should_compose_command(command)))
        return qp_run_bitmap_queue_flush(queue);

    qp_sprite_converter *converter = &queue->converter;
    const bool depth_test = command->layer <= QP_LAYER_WORLD;
    // Without a depth test, depth matters only if the near or the far plane clips it.
    float depth = command->origin.z / command->origin.w;
    if (!depth_test && depth >= qp_get_min_depth(frame->view.depth_range) && depth <= 1)
        depth = 0;
    if (depth_test != queue->depth_test || depth != queue->depth ||
        converter->list.sprites.count >= MAX_QUEUED_SPRITES ||
        qp_bitmap_cache_is_full(converter->bitmap_cache)) {
        QP_TRY(qp_run_bitmap_queue_flush(queue));
        qp_bitmap_cache_clear_if_full(converter->bitmap_cache);
        queue->depth_test = depth_test;
        queue->depth = depth;
    }
    const size_t sprite_count = converter->list.sprites.count;
    const uint64_t glyph_count = converter->glyph_count;
    converter->bitmap_cache->pin = QP_BITMAPS_PINNED;
    const qp_status status = pass ? qp_sprite_converter_add_pass(converter, frame, pass)
                                  : qp_sprite_converter_add_command(converter, frame, command);
    *is_queued = converter->bitmap_cache->pin != QP_BITMAPS_OVERFLOWED;
    converter->bitmap_cache->pin = QP_BITMAPS_UNPINNED;
    if (*is_queued)
        return status;
    converter->list.sprites.count = sprite_count;
    converter->glyph_count = glyph_count;
    return qp_run_bitmap_queue_flush(queue);
}
