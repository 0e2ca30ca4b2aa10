#include "draw/emit.h"
#include "base/math.h"
#include "draw/composite.h"
#include "draw/depth_bounds.h"
#include "draw/quad_writer.h"
#include "draw_list/builder.h"
#include "font/font.h"

typedef struct frame_emitter {
    const qp_frame *frame;
    qp_atlas *atlas;
    qp_overlap_cache *overlap_cache;
    qp_run_bitmap_queue *run_bitmaps; ///< NULL unless the strategy uses run bitmaps.
    qp_list_builder *builder;
    const qp_draw_command *command; ///< The command that is being emitted.
    qp_strike strike;               ///< The strike of `command`, unless that is a box.
    bool tint_rgba;                 ///< Whether the color of `command` multiplies RGBA glyphs.
    bool is_batch_current;          ///< The last batch, if any, has the state of `command`.
} frame_emitter;

static qp_status set_batch_state(frame_emitter *emitter, uint32_t texture_id)
{
    const qp_draw_command *command = emitter->command;
    emitter->is_batch_current = true;
    const qp_batch state = {.texture = texture_id,
                            .sampling = command->sampling,
                            .depth_test = command->layer <= QP_LAYER_WORLD,
                            .depth_write = command->writes_depth,
                            .clipped = command->clipped};
    return qp_list_builder_set_batch_state(emitter->builder, &state);
}

/// Commits the `quad_count` quads that were written past the end of the builder's array.
static QP_INLINE qp_status commit_quads(frame_emitter *emitter, uint32_t texture_id,
                                        size_t quad_count)
{
    qp_list_builder *builder = emitter->builder;
    if (quad_count == 0)
        return QP_OK;
    if (!emitter->is_batch_current || builder->batches.count == 0 ||
        qp_array_last(&builder->batches).texture != texture_id)
        QP_TRY(set_batch_state(emitter, texture_id));
    return qp_list_builder_commit_quads(builder, quad_count);
}

static qp_status emit_box(frame_emitter *emitter)
{
    qp_list_builder *builder = emitter->builder;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->quads, 1));
    qp_write_box_quad(builder->quads.items + builder->quads.count, emitter->command);
    return commit_quads(emitter, 0, 1);
}

/// Emits a quad for each of `entries`, which share one texture. See qp_write_glyph_quads().
static QP_INLINE qp_status emit_entries(frame_emitter *emitter,
                                        const qp_atlas_entry *const *entries,
                                        const qp_glyph_instance *glyphs, size_t entry_count,
                                        bool tint_rgba)
{
    qp_list_builder *builder = emitter->builder;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->quads, entry_count));
    return commit_quads(emitter, entries[0]->slot.texture,
                        qp_write_glyph_quads(builder->quads.items + builder->quads.count,
                                             emitter->command, entries, glyphs, entry_count,
                                             tint_rgba));
}

/// Emits one quad per glyph. Many glyphs are looked up before any quad is written, so that their
/// CPU cache misses overlap.
static qp_status emit_glyphs(frame_emitter *emitter, const qp_glyph_instance *glyphs,
                             size_t glyph_count)
{
    constexpr int MAX_LOOKUPS = 64;
    for (size_t found_count = 0; glyph_count > 0;
         glyphs += found_count, glyph_count -= found_count) {
        const qp_atlas_entry *entries[MAX_LOOKUPS];
        found_count = 1;
        QP_TRY(qp_atlas_get_glyph(emitter->atlas, &emitter->strike, *glyphs, entries));
        if (!entries[0])
            continue;
        const size_t max_count = qp_min_size(qp_min_size(glyph_count, MAX_LOOKUPS),
                                             qp_list_builder_get_free_capacity(emitter->builder));
        found_count += qp_atlas_find_resident_glyphs(emitter->atlas, &emitter->strike,
                                                     entries[0]->slot.texture, glyphs + 1,
                                                     max_count - 1, entries + 1);
        emitter->builder->stats->glyphs += emitter->command->writes_depth ? 0 : found_count;
        QP_TRY(emit_entries(emitter, entries, glyphs, found_count, emitter->tint_rgba));
    }
    return QP_OK;
}

/// Makes `command` current. The strike and the batch are kept if they still apply, which is the
/// common case for text that has one command per glyph.
static QP_INLINE void select_command(frame_emitter *emitter, const qp_draw_command *command)
{
    const qp_draw_command *previous = emitter->command;
    emitter->command = command;
    if (previous && qp_raster_params_equal(&previous->paint.raster, &command->paint.raster) &&
        previous->sampling == command->sampling && previous->layer == command->layer &&
        previous->clipped == command->clipped && previous->writes_depth == command->writes_depth)
        return;
    emitter->is_batch_current = false;
    if (!qp_command_is_box(command)) {
        emitter->strike = qp_make_strike(command->paint.raster, command->sampling);
        emitter->tint_rgba = qp_font_get_baked_info(command->paint.raster.font).is_tinted;
    }
}

/// Emits the glyphs of `command` from `first` up to `end`. A box counts as one glyph.
static qp_status emit_element_range(frame_emitter *emitter, const qp_draw_command *command,
                                    uint32_t first, uint32_t end)
{
    if (first >= end)
        return QP_OK;
    select_command(emitter, command);
    if (qp_command_is_box(command))
        return emit_box(emitter);
    return emit_glyphs(emitter, emitter->frame->glyphs.items + command->first_glyph + first,
                       end - first);
}

static qp_status emit_composite_tile(frame_emitter *emitter, const qp_composite *composite,
                                     qp_ibox tile)
{
    const qp_atlas_entry *entry = nullptr;
    QP_TRY(qp_composite_get_tile(composite, emitter->atlas, tile, &entry));
    if (!entry)
        return QP_OK;
    const qp_draw_command command =
        qp_composite_make_command(composite, &emitter->frame->view, tile);
    emitter->command = &command;
    emitter->is_batch_current = false;
    const qp_status status = emit_entries(emitter, &entry, &(qp_glyph_instance){}, 1, true);
    emitter->command = nullptr;
    return status;
}

/// Emits the visible tiles of the composite of `component`, each of up to `tile_size` a side.
static qp_status emit_composite(frame_emitter *emitter, const qp_pass_grid *grid,
                                const qp_overlap_component *component, int tile_size)
{
    const qp_composite composite = qp_make_composite(grid, emitter->overlap_cache, component);
    const qp_view *view = &emitter->frame->view;
    const qp_ibox bounds = component->bounds;
    const qp_ibox viewport = qp_ibox_translate((qp_ibox){0, 0, view->width_px, view->height_px},
                                               -grid->pass->anchor_x, -grid->pass->anchor_y);
    emitter->builder->stats->glyphs += component->glyph_count;
    for (int y = bounds.top; y < bounds.bottom; y += tile_size) {
        for (int x = bounds.left; x < bounds.right; x += tile_size) {
            const qp_ibox tile =
                qp_ibox_intersect((qp_ibox){x, y, x + tile_size, y + tile_size}, bounds);
            if (grid->is_texel_space || qp_ibox_overlaps(tile, viewport))
                QP_TRY(emit_composite_tile(emitter, &composite, tile));
        }
    }
    return QP_OK;
}

/// Emits a composite for each group of overlapping elements, and the other elements as usual.
static qp_status emit_translucent_pass(frame_emitter *emitter, const qp_translucent_pass *pass)
{
    constexpr int PIXEL_TILE_SIZE = 510; // Four such tiles with gutters fill a default page.
    const qp_frame *frame = emitter->frame;
    qp_atlas *atlas = emitter->atlas;
    qp_overlap_cache *cache = emitter->overlap_cache;
    const int max_size = qp_get_max_composite_size(atlas->env.traits);
    qp_pass_grid grid = qp_make_pass_grid(frame, pass, &atlas->bitmap_cache, pass->has_texel_space);
    qp_pass_overlaps overlaps;
    QP_TRY(qp_overlap_cache_get_overlaps(frame->ctx, cache, &grid, &overlaps));
    // Filtered tiles would have seams, so a composite that needs several is made of pixels.
    if (grid.is_texel_space && overlaps.max_component_size > max_size) {
        grid = qp_make_pass_grid(frame, pass, &atlas->bitmap_cache, false);
        QP_TRY(qp_overlap_cache_get_overlaps(frame->ctx, cache, &grid, &overlaps));
    }
    const int tile_size = grid.is_texel_space ? max_size : qp_min(max_size, PIXEL_TILE_SIZE);

    qp_pass_iterator iterator = {cache, &grid, .remaining_overlaps = overlaps};
    for (qp_pass_step step; qp_pass_iterator_get_next(&iterator, &step);) {
        QP_TRY(emit_element_range(emitter, step.command, step.first_element, step.end_element));
        if (step.component)
            QP_TRY(emit_composite(emitter, &grid, step.component, tile_size));
    }
    return QP_OK;
}

static qp_status emit_depth_group(frame_emitter *emitter, const qp_depth_group *depth_group)
{
    const qp_frame *frame = emitter->frame;
    for (size_t i = depth_group->first_command, end = i + depth_group->command_count; i < end;) {
        const qp_draw_command *command = &frame->commands.items[i];
        const qp_translucent_pass *pass =
            command->pass_number ? &frame->passes.items[command->pass_number - 1] : nullptr;
        i += pass ? pass->command_count : 1;
        bool is_queued = false;
        if (emitter->run_bitmaps) {
            QP_TRY(qp_run_bitmap_queue_add(emitter->run_bitmaps, frame, command, pass, &is_queued));
            emitter->is_batch_current = false;
        }
        if (!is_queued)
            QP_TRY(
                pass ? emit_translucent_pass(emitter, pass)
                     : emit_element_range(emitter, command, 0, qp_command_count_elements(command)));
    }
    return QP_OK;
}

/// Makes `sort_heap` yield the depth groups of `layer` from far to near, and in recording order at
/// equal depth.
static qp_status sort_layer(const qp_frame *frame, qp_heap *sort_heap, qp_layer layer)
{
    const qp_depth_group *groups = frame->depth_groups.items;
    sort_heap->count = 0;
    QP_TRY(qp_array_reserve(frame->ctx, sort_heap, frame->depth_groups.count));
    for (uint32_t i = 0; i < frame->depth_groups.count; i++)
        if (groups[i].layer == layer && qp_frame_shows_group(frame, &groups[i]))
            qp_array_push(sort_heap) = (qp_heap_item){-groups[i].eye_distance, i};
    qp_heap_build(sort_heap);
    return QP_OK;
}

/// Emits the depth groups of `layer` in order, except for the first `skipped_count`.
static qp_status emit_layer(frame_emitter *emitter, qp_heap *sort_heap, qp_layer layer,
                            size_t skipped_count)
{
    QP_TRY(sort_layer(emitter->frame, sort_heap, layer));
    for (size_t i = 0; sort_heap->count > 0; i++) {
        const uint32_t index = qp_heap_pop(sort_heap);
        if (i >= skipped_count)
            QP_TRY(emit_depth_group(emitter, &emitter->frame->depth_groups.items[index]));
    }
    return QP_OK;
}

/// Emits the leading depth groups of the world layer that lie behind all solid text, so that its
/// antialiased edges blend over them. Stores their number in `*group_count`.
static qp_status emit_groups_behind_solids(frame_emitter *emitter, qp_heap *sort_heap,
                                           size_t *group_count)
{
    const qp_frame *frame = emitter->frame;
    const qp_depth_group *groups = frame->depth_groups.items;
    double solid_depth = -INFINITY;
    for (size_t i = 0; i < frame->depth_groups.count; i++)
        if (groups[i].layer == QP_LAYER_SOLID && qp_frame_shows_group(frame, &groups[i]))
            solid_depth = fmax(solid_depth, qp_compute_depth_bounds(frame, &groups[i]).max);
    if (solid_depth == -INFINITY)
        return QP_OK;
    QP_TRY(sort_layer(frame, sort_heap, QP_LAYER_WORLD));
    for (; sort_heap->count > 0; ++*group_count) {
        const qp_depth_group *group = &groups[qp_heap_pop(sort_heap)];
        if (!(qp_compute_depth_bounds(frame, group).min > solid_depth))
            break;
        QP_TRY(emit_depth_group(emitter, group));
    }
    return QP_OK;
}

void qp_emit_state_release(qp_context *ctx, qp_emit_state *state)
{
    qp_overlap_cache_release(ctx, &state->overlap_cache);
    qp_run_bitmap_queue_release(ctx, &state->run_bitmaps);
    qp_free(ctx, state->sort_heap.items);
}

qp_status qp_emit_frame(const qp_frame *frame, qp_atlas *atlas, qp_emit_state *state)
{
    const bool uses_run_bitmaps = qp_atlas_uses_run_bitmaps(atlas);
    qp_run_bitmap_queue *run_bitmaps = uses_run_bitmaps ? &state->run_bitmaps : nullptr;
    if (uses_run_bitmaps)
        qp_run_bitmap_queue_reset(run_bitmaps, atlas, &state->overlap_cache);
    frame_emitter emitter = {frame, atlas, &state->overlap_cache, run_bitmaps,
                             .builder = atlas->env.builder};
    size_t emitted_world_count = 0;
    QP_TRY(emit_groups_behind_solids(&emitter, &state->sort_heap, &emitted_world_count));
    for (qp_layer layer = 0; layer < QP_LAYER_COUNT; layer++)
        QP_TRY(emit_layer(&emitter, &state->sort_heap, layer,
                          layer == QP_LAYER_WORLD ? emitted_world_count : 0));
    return run_bitmaps ? qp_run_bitmap_queue_flush(run_bitmaps) : QP_OK;
}
