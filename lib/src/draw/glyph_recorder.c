#include "draw/glyph_recorder.h"
#include "draw/scalable.h"
#include "draw/solid.h"
#include "font/color_glyph.h"
#include "font/font.h"

#include <string.h>

/// Records one glyph at the exact origin of `state`, without snapping it to the pixel grid.
static qp_status record_unsnapped_glyph(const qp_glyph_recorder *recorder,
                                        const qp_draw_state *state, const qp_glyph_paint *paint,
                                        uint32_t glyph_id)
{
    qp_frame *frame = recorder->frame;
    const double depth = (double)recorder->placement->depth_px * frame->view.pixel_ratio;
    if (recorder->placement->mode != QP_MODE_SOLID)
        return qp_record_scalable_glyph(frame, *state, recorder->placement->mode, *paint, glyph_id);
    if (recorder->traversal == QP_TRAVERSAL_SIDE_FACES)
        return qp_record_side_faces(frame, state, paint, glyph_id, depth);
    qp_draw_state cap_state = *state;
    cap_state.writes_depth = recorder->traversal == QP_TRAVERSAL_CAP_DEPTH;
    return qp_record_cap_face(frame, cap_state, *paint, glyph_id, depth);
}

/// A scaled bitmap would blur a distance-field font, so such a font takes a level of detail
/// instead.
static bool needs_level_of_detail(const qp_draw_state *state, const qp_font *font)
{
    return state->sampling != QP_SAMPLING_ALIGNED && qp_font_get_baked_info(font).is_distance_field;
}

/// Converts `raster` and `blur_px` from layout space to texels, and completes `*out` with them.
static QP_INLINE qp_status make_paint(const qp_frame *frame, qp_raster_params raster, float blur_px,
                                      qp_color color, qp_glyph_paint *out)
{
    const float pixel_ratio = frame->view.pixel_ratio;
    raster.size_px *= pixel_ratio;
    raster.outline_px *= pixel_ratio;
    *out = (qp_glyph_paint){raster, color, .edge.blur = blur_px * pixel_ratio};
    if (raster.size_px > (float)QP_MAX_SIZE_PX)
        return qp_fail(frame->ctx, QP_ERR_LIMIT,
                       "size_px scaled by pixel_ratio %g is %g px, which exceeds %d",
                       (double)pixel_ratio, (double)raster.size_px, QP_MAX_SIZE_PX);
    if (raster.outline_px > (float)QP_MAX_DRAWN_OUTLINE_PX)
        return qp_fail(frame->ctx, QP_ERR_LIMIT,
                       "outline_px scaled by pixel_ratio %g is %g px, which exceeds %d",
                       (double)pixel_ratio, (double)raster.outline_px, QP_MAX_DRAWN_OUTLINE_PX);
    return QP_OK;
}

/// Returns whether glyphs of `font` are drawn from bitmaps of their own size, on its texel grid.
static bool uses_plain_bitmaps(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                               const qp_font *font, float blur_px)
{
    return recorder->placement->mode == QP_MODE_BITMAP && blur_px == 0 &&
           !needs_level_of_detail(state, font);
}

/// Returns `state`, or a copy of it in `*copy` if `font` must not be filtered.
static const qp_draw_state *select_filter(const qp_draw_state *state, const qp_font *font,
                                          qp_draw_state *copy)
{
    if (state->sampling != QP_SAMPLING_BILINEAR || !qp_font_get_baked_info(font).use_nearest_filter)
        return state;
    *copy = *state;
    copy->sampling = QP_SAMPLING_NEAREST;
    return copy;
}

/// Returns whether the images of some glyphs contain the text's color.
static bool has_foreground_glyphs(const qp_raster_params *raster)
{
    return raster->font->has_color_outlines && !raster->alpha_only;
}

/// Only the glyphs whose images contain `color` have it in their atlas keys.
static qp_color get_foreground(const qp_raster_params *raster, uint32_t glyph_id, qp_color color)
{
    return has_foreground_glyphs(raster) && qp_font_glyph_uses_foreground(raster->font, glyph_id)
               ? (qp_color){color.r, color.g, color.b, 0}
               : (qp_color){};
}

/// Records `runs` with one `paint`.
static qp_status record_uniform_runs(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                                     qp_glyph_paint *paint, const qp_run_list *runs)
{
    qp_draw_state copy;
    state = select_filter(state, paint->raster.font, &copy);
    paint->margin = qp_get_filter_margin(state);
    if (uses_plain_bitmaps(recorder, state, paint->raster.font, paint->edge.blur))
        return qp_frame_add_runs(recorder->frame, state, paint, runs);

    const double pixel_ratio = recorder->frame->view.pixel_ratio;
    const qp_color default_color = paint->color;
    for (const qp_run *run = runs->runs; run < runs->runs + runs->run_count; run++) {
        paint->color = runs->uses_run_colors && run->has_color ? run->color : default_color;
        for (size_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++) {
            const qp_glyph *glyph = &runs->glyphs[i];
            qp_draw_state glyph_state = *state;
            qp_draw_state_translate(&glyph_state, glyph->x * pixel_ratio, glyph->y * pixel_ratio);
            QP_TRY(record_unsnapped_glyph(recorder, &glyph_state, paint, glyph->id));
        }
    }
    return QP_OK;
}

/// Splits `run` into parts whose glyphs have the same foreground color.
static qp_status record_foreground_run(const qp_glyph_recorder *recorder,
                                       const qp_draw_state *state, qp_glyph_paint *paint,
                                       const qp_glyph *glyphs, qp_run run)
{
    const uint32_t end = run.first_glyph + run.glyph_count;
    for (; run.first_glyph < end; run.first_glyph += run.glyph_count) {
        const qp_glyph *first = glyphs + run.first_glyph;
        qp_font *font = paint->raster.font;
        const bool uses_foreground = qp_font_glyph_uses_foreground(font, first->id);
        run.glyph_count = 1;
        while (run.first_glyph + run.glyph_count < end &&
               qp_font_glyph_uses_foreground(font, first[run.glyph_count].id) == uses_foreground)
            run.glyph_count++;
        paint->raster.foreground = get_foreground(&paint->raster, first->id, paint->color);
        QP_TRY(record_uniform_runs(recorder, state, paint,
                                   &(qp_run_list){glyphs, &run, .run_count = 1}));
    }
    return QP_OK;
}

/// Returns the leading runs from `first` on that one command can draw. Their colors may differ if
/// they are opaque, unless a pass needs one color for each command.
static qp_run_list collect_runs(const qp_frame *frame, const qp_layout_view *layout, size_t first,
                                const qp_paint_pass *pass, qp_color color)
{
    const qp_run *runs = layout->runs + first;
    const bool may_vary =
        pass->is_fill && !frame->is_pass_open && color.a == UINT8_MAX && pass->color.a == UINT8_MAX;
    qp_run_list list = {layout->glyphs, runs, 1, .uses_run_colors = may_vary};
    for (; first + list.run_count < layout->run_count; list.run_count++) {
        const qp_run *run = &runs[list.run_count];
        const qp_color run_color = qp_paint_pass_get_color(pass, run->has_color, run->color);
        if (run->font != runs->font || run->size_px != runs->size_px ||
            (may_vary ? run_color.a < UINT8_MAX : memcmp(&run_color, &color, sizeof color) != 0))
            break;
    }
    return list;
}

qp_status qp_record_runs(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                         const qp_layout_view *layout, const qp_paint_pass *pass)
{
    for (size_t first = 0, run_count = 0; first < layout->run_count; first += run_count) {
        const qp_run *run = &layout->runs[first];
        const qp_color color = qp_paint_pass_get_color(pass, run->has_color, run->color);
        run_count = 1;
        if (color.a == 0)
            continue;
        qp_glyph_paint paint;
        QP_TRY(make_paint(recorder->frame, qp_paint_pass_get_raster_params(pass, run),
                          pass->blur_px, color, &paint));
        if (has_foreground_glyphs(&paint.raster)) {
            QP_TRY(record_foreground_run(recorder, state, &paint, layout->glyphs, *run));
            continue;
        }
        const qp_run_list runs = collect_runs(recorder->frame, layout, first, pass, color);
        paint.color = runs.uses_run_colors ? pass->color : color;
        QP_TRY(record_uniform_runs(recorder, state, &paint, &runs));
        run_count = runs.run_count;
    }
    return QP_OK;
}

bool qp_layout_needs_level_of_detail(const qp_draw_state *state, const qp_layout_view *layout)
{
    for (size_t i = 0; i < layout->run_count; i++)
        if (needs_level_of_detail(state, layout->runs[i].font))
            return true;
    return false;
}

qp_status qp_record_sequence_glyph(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                                   const qp_sequence_glyph *glyph)
{
    qp_frame *frame = recorder->frame;
    const qp_color color = glyph->pose.color;
    if (color.a == 0)
        return QP_OK;
    qp_glyph_paint paint;
    QP_TRY(make_paint(frame, glyph->raster, glyph->blur_px, color, &paint));
    paint.raster.foreground = get_foreground(&paint.raster, glyph->id, color);
    qp_draw_state glyph_state =
        qp_draw_state_transform_glyph(state, glyph->pose.matrix, frame->view.pixel_ratio);
    if (qp_font_get_baked_info(paint.raster.font).use_nearest_filter)
        glyph_state.sampling = QP_SAMPLING_NEAREST;
    paint.margin = qp_get_filter_margin(&glyph_state);
    return uses_plain_bitmaps(recorder, &glyph_state, paint.raster.font, paint.edge.blur)
               ? qp_frame_add_glyph(frame, &glyph_state, &paint, glyph->id)
               : record_unsnapped_glyph(recorder, &glyph_state, &paint, glyph->id);
}
