// The public canvas functions. They validate their arguments, record commands through the frame
// cache, and pass each finished frame to the frame driver.
#include "atlas/strategy.h"
#include "draw/frame_cache.h"
#include "draw/frame_driver.h"
#include "draw/record.h"
#include "draw/validate.h"
#include "layout/glyph_closure.h"

#include <assert.h>

struct qp_canvas {
    qp_resource resource;
    qp_context *ctx;
    bool is_frame_open;
    size_t missing_count;      ///< The number of .notdef glyphs in the open frame.
    size_t dropped_count;      ///< See qp_stats.dropped.
    qp_layout *scratch_layout; ///< The layout of immediate text, which is created on first use.
    qp_frame_cache frame_cache;
    qp_frame_driver driver;
};

static void destroy_resource(qp_resource *resource)
{
    qp_canvas_destroy((qp_canvas *)resource);
}

qp_status qp_canvas_create(qp_context *ctx, qp_renderer *renderer, const qp_atlas_desc *atlas,
                           qp_canvas **out)
{
    assert(ctx && out);
    *out = nullptr;
    if (!renderer || !renderer->draw)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "renderer or its draw function is NULL");
    const qp_backend_traits traits = qp_resolve_backend_traits(renderer->capabilities);
    qp_atlas_desc resolved_atlas;
    QP_TRY(qp_resolve_atlas_desc(ctx, atlas, &traits, &resolved_atlas));

    qp_canvas *canvas = qp_alloc(ctx, sizeof *canvas);
    if (!canvas)
        return QP_ERR_NO_MEMORY;
    canvas->ctx = canvas->frame_cache.frame.ctx = ctx;
    qp_frame_driver_init(&canvas->driver, ctx, renderer, &traits, &resolved_atlas);
    qp_context_register(ctx, &canvas->resource, destroy_resource);
    *out = canvas;
    return QP_OK;
}

void qp_canvas_destroy(qp_canvas *canvas)
{
    if (!canvas)
        return;
    qp_context_unregister(&canvas->resource);
    qp_layout_destroy(canvas->scratch_layout);
    qp_frame_cache_release(&canvas->frame_cache);
    qp_frame_driver_release(&canvas->driver);
    qp_free(canvas->ctx, canvas);
}

static void close_frame(qp_canvas *canvas)
{
    qp_frame_cache_end_frame(&canvas->frame_cache);
    canvas->missing_count = canvas->dropped_count = 0;
    canvas->is_frame_open = false;
}

qp_status qp_frame_begin(qp_canvas *canvas, const qp_view *view)
{
    assert(canvas && view);
    close_frame(canvas);
    qp_view resolved_view;
    QP_TRY(qp_resolve_view(canvas->ctx, view, &resolved_view));
    qp_frame_cache_begin_frame(&canvas->frame_cache, &resolved_view);
    canvas->is_frame_open = true;
    return QP_OK;
}

static qp_status require_open_frame(qp_canvas *canvas)
{
    assert(canvas);
    if (!canvas->is_frame_open)
        return qp_fail(canvas->ctx, QP_ERR_ARGUMENT, "no frame is open: call qp_frame_begin first");
    return QP_OK;
}

static qp_status set_scratch_layout(qp_canvas *canvas, const qp_text *text)
{
    if (canvas->scratch_layout)
        return qp_layout_set(canvas->scratch_layout, text);
    QP_TRY(qp_layout_create(canvas->ctx, text, &canvas->scratch_layout));
    // The context destroys its newest resource first, and the canvas must precede its layout.
    qp_context_unregister(&canvas->resource);
    qp_context_register(canvas->ctx, &canvas->resource, destroy_resource);
    return QP_OK;
}

qp_status qp_draw_text(qp_canvas *canvas, const qp_text *text, const qp_placement *placement,
                       const qp_paint *paint)
{
    QP_TRY(require_open_frame(canvas));
    QP_TRY(qp_validate_placement(canvas->ctx, placement));
    QP_TRY(qp_validate_paint(canvas->ctx, paint));
    QP_TRY_PROFILED(&canvas->driver.profiler, &canvas->driver.stats.layout_ns,
                    set_scratch_layout(canvas, text));
    const qp_layout_view *view = &canvas->scratch_layout->view;
    QP_TRY(qp_record_text(qp_frame_cache_bypass(&canvas->frame_cache), view, placement, paint));
    canvas->missing_count += view->missing_count;
    return QP_OK;
}

qp_status qp_draw_layout(qp_canvas *canvas, const qp_layout *layout, const qp_placement *placement,
                         const qp_paint *paint)
{
    QP_TRY(require_open_frame(canvas));
    QP_TRY(qp_validate_layout(canvas->ctx, layout));
    QP_TRY(qp_validate_placement(canvas->ctx, placement));
    QP_TRY(qp_validate_paint(canvas->ctx, paint));
    QP_TRY(qp_record_retained_text(qp_frame_cache_bypass(&canvas->frame_cache), layout, placement,
                                   paint));
    canvas->missing_count += layout->view.missing_count;
    return QP_OK;
}

qp_status qp_draw_label(qp_canvas *canvas, const qp_label *label)
{
    QP_TRY(require_open_frame(canvas));
    if (!label || label->ctx != canvas->ctx)
        return qp_fail(canvas->ctx, QP_ERR_ARGUMENT, "label is NULL or belongs to another context");
    QP_TRY(qp_frame_cache_record_label(&canvas->frame_cache, label));
    canvas->missing_count += label->layout->view.missing_count;
    return QP_OK;
}

qp_status qp_draw_sequence(qp_canvas *canvas, const qp_sequence *sequence,
                           const qp_placement *placement)
{
    QP_TRY(require_open_frame(canvas));
    if (!sequence || sequence->ctx != canvas->ctx)
        return qp_fail(canvas->ctx, QP_ERR_ARGUMENT,
                       "sequence is NULL or belongs to another context");
    QP_TRY(qp_validate_placement(canvas->ctx, placement));
    qp_sequence_orient_paths(sequence, &canvas->frame_cache.frame.view, placement);
    QP_TRY(qp_record_sequence(qp_frame_cache_bypass(&canvas->frame_cache), sequence, placement));
    canvas->missing_count += sequence->is_rejected ? 0 : sequence->missing_count;
    canvas->dropped_count +=
        sequence->dropped_count + (sequence->is_rejected ? sequence->placed_count : 0);
    return QP_OK;
}

qp_status qp_draw_rect(qp_canvas *canvas, qp_rect rect, qp_color color)
{
    QP_TRY(require_open_frame(canvas));
    QP_TRY(qp_validate_rect(canvas->ctx, "the rectangle", rect));
    return qp_record_rect(qp_frame_cache_bypass(&canvas->frame_cache), rect, color);
}

qp_status qp_frame_end(qp_canvas *canvas)
{
    QP_TRY(require_open_frame(canvas));
    qp_frame_driver *driver = &canvas->driver;
    // A renderer holds the textures of only one canvas at a time. If the renderer is a filter,
    // another canvas can reach the renderer behind it, which holds the textures.
    qp_list_builder *builder = &driver->builder;
    if (builder->renderer->last_canvas != canvas ||
        (builder->texture_holder && builder->texture_holder->last_canvas != canvas))
        qp_atlas_reset(&driver->atlas);
    driver->stats.dropped += canvas->dropped_count;
    driver->stats.missing += canvas->missing_count;
    const qp_status status = qp_frame_driver_draw_frame(driver, &canvas->frame_cache);
    if (builder->texture_holder)
        builder->texture_holder->last_canvas = canvas;
    builder->renderer->last_canvas = canvas;
    close_frame(canvas);
    return status;
}

size_t qp_canvas_get_visibilities(const qp_canvas *canvas, qp_visibility *visibilities,
                                  size_t capacity)
{
    assert(canvas);
    const qp_collision_set *collisions = &canvas->frame_cache.frame.collisions;
    for (size_t i = 0; i < capacity && i < collisions->visibilities.count; i++)
        visibilities[i] = collisions->visibilities.items[i];
    return collisions->visibilities.count;
}

static qp_status queue_frame_glyphs(qp_atlas *atlas, const qp_frame *frame)
{
    for (size_t i = 0; i < frame->commands.count; i++) {
        const qp_draw_command *command = &frame->commands.items[i];
        if (qp_command_is_box(command))
            continue;
        const qp_strike strike = qp_make_strike(command->paint.raster, command->sampling);
        const qp_glyph_instance *glyphs = frame->glyphs.items + command->first_glyph;
        for (size_t j = 0; j < command->glyph_count; j++)
            QP_TRY(qp_atlas_queue_preload(atlas, &strike, glyphs[j].glyph_id,
                                          qp_glyph_instance_get_phase(glyphs[j])));
    }
    return QP_OK;
}

qp_status qp_frame_preload(qp_canvas *canvas)
{
    QP_TRY(require_open_frame(canvas));
    const qp_status status =
        queue_frame_glyphs(&canvas->driver.atlas, qp_frame_cache_bypass(&canvas->frame_cache));
    close_frame(canvas);
    return status;
}

qp_status qp_canvas_preload(qp_canvas *canvas, const qp_text *characters)
{
    assert(canvas);
    QP_TRY(set_scratch_layout(canvas, characters));
    QP_TRY(qp_layout_set_glyph_closure(canvas->scratch_layout, characters));
    const qp_layout_view *closure = qp_layout_get(canvas->scratch_layout);
    for (size_t i = 0; i < closure->run_count; i++) {
        const qp_run *run = &closure->runs[i];
        const qp_strike strike = qp_make_strike(
            (qp_raster_params){.font = run->font, .size_px = run->size_px}, QP_SAMPLING_ALIGNED);
        const qp_glyph *glyphs = closure->glyphs + run->first_glyph;
        for (size_t j = 0; j < run->glyph_count; j++)
            for (int phase = 0; phase < QP_SUBPIXEL_PHASES; phase++)
                QP_TRY(qp_atlas_queue_preload(&canvas->driver.atlas, &strike, glyphs[j].id, phase));
    }
    return QP_OK;
}

qp_atlas_desc qp_canvas_atlas(const qp_canvas *canvas)
{
    return qp_atlas_get_desc(&canvas->driver.atlas);
}

qp_stats qp_canvas_stats(const qp_canvas *canvas)
{
    qp_stats stats = canvas->driver.stats;
    qp_atlas_measure_usage(&canvas->driver.atlas, &stats);
    return stats;
}

size_t qp_canvas_slots(const qp_canvas *canvas, qp_slot *slots, size_t capacity)
{
    return qp_atlas_get_slots(&canvas->driver.atlas, slots, capacity);
}
