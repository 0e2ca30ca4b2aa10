#include "reference/straight_text.h"

typedef struct decoration_painter {
    qh_reference_painter *painter;
    const qh_transform *origin;
    const qh_paint_pass *pass;
} decoration_painter;

static bool draw_decoration_rect(void *user_data, qp_rect rect, qp_color color)
{
    const decoration_painter *self = user_data;
    if (self->pass->blur_px > 0)
        qh_painter_draw_blurred_box(self->painter, *self->origin, rect, self->pass, color);
    else
        qh_painter_draw_box(self->painter, *self->origin, rect, self->pass->outline_px, color);
    return true;
}

// The geometry of a decoration is part of the layout, which the reference shares with the library.
static void draw_decoration(qh_reference_painter *painter, qh_transform origin,
                            const qh_paint_pass *pass, const qp_decoration *decoration)
{
    const bool snaps =
        painter->is_axis_aligned && (decoration->background || decoration->code_point);
    const double dx = snaps ? origin.origin.x - qh_round_half_up(origin.origin.x) : 0;
    const double dy = snaps ? origin.origin.y - qh_round_half_up(origin.origin.y) : 0;
    origin = qh_transform_translate(origin, -dx / origin.scale, -dy / origin.scale);
    qp_decoration_rasterize(
        decoration, &(qp_decoration_raster_desc){
                        origin.scale * painter->pixel_ratio, dx, dy,
                        qh_resolve_pass_color(pass, decoration->has_color, decoration->color),
                        draw_decoration_rect, &(decoration_painter){painter, &origin, pass}});
}

// Draws the strike-throughs if `strike_through` is set, and otherwise the underlines and the
// box-drawing characters.
static void draw_decorations(qh_reference_painter *painter, const qh_transform *origin,
                             const qh_paint_pass *pass, const qp_layout_view *layout,
                             bool strike_through)
{
    for (size_t i = 0; i < layout->decoration_count; i++) {
        const qp_decoration *decoration = &layout->decorations[i];
        if (!decoration->background && decoration->strike_through == strike_through)
            draw_decoration(painter, *origin, pass, decoration);
    }
}

static bool draw_pass(qh_reference_painter *painter, qh_transform origin, const qh_paint_pass *pass,
                      const qp_layout_view *layout)
{
    origin = qh_transform_translate(origin, pass->offset_x_px * painter->pixel_ratio,
                                    pass->offset_y_px * painter->pixel_ratio);
    bool is_translucent = false;
    for (const qp_run *run = layout->runs; run < layout->runs + layout->run_count; run++)
        is_translucent |=
            qh_is_translucent(qh_resolve_pass_color(pass, run->has_color, run->color));
    if (is_translucent)
        qh_surface_begin_pass(painter->surface,
                              painter->mode == QP_MODE_BITMAP && pass->blur_px == 0);
    draw_decorations(painter, &origin, pass, layout, false);
    for (size_t i = 0; i < layout->run_count; i++) {
        const qp_run *run = &layout->runs[i];
        if (!qh_painter_draw_glyphs(painter, &origin, pass, run, layout->glyphs + run->first_glyph,
                                    run->glyph_count))
            return false;
    }
    draw_decorations(painter, &origin, pass, layout, true);
    qh_surface_end_pass(painter->surface);
    return true;
}

qh_transform qh_compute_layout_origin(const qp_placement *placement, qh_transform item_transform,
                                      qp_rect bounds, double pixel_ratio)
{
    // The values are fractions of `bounds`. A `y` of NAN selects the first baseline.
    static const struct {
        double x, y;
    } anchors[QP_ANCHOR_COUNT] = {
        [QP_ANCHOR_BASELINE_LEFT] = {0, NAN},
        [QP_ANCHOR_BASELINE] = {0.5, NAN},
        [QP_ANCHOR_BASELINE_RIGHT] = {1, NAN},
        [QP_ANCHOR_TOP_LEFT] = {0, 0},
        [QP_ANCHOR_TOP] = {0.5, 0},
        [QP_ANCHOR_TOP_RIGHT] = {1, 0},
        [QP_ANCHOR_LEFT] = {0, 0.5},
        [QP_ANCHOR_CENTER] = {0.5, 0.5},
        [QP_ANCHOR_RIGHT] = {1, 0.5},
        [QP_ANCHOR_BOTTOM_LEFT] = {0, 1},
        [QP_ANCHOR_BOTTOM] = {0.5, 1},
        [QP_ANCHOR_BOTTOM_RIGHT] = {1, 1},
    };
    auto const anchor = anchors[placement->anchor];
    const double scale = item_transform.scale;
    const double x = (bounds.x + bounds.width * anchor.x) * pixel_ratio;
    const double y = isnan(anchor.y) ? 0 : (bounds.y + bounds.height * anchor.y) * pixel_ratio;
    return qh_transform_translate(
        item_transform, placement->offset_x_px * pixel_ratio - qh_round_half_up(x * scale) / scale,
        placement->offset_y_px * pixel_ratio - qh_round_half_up(y * scale) / scale);
}

bool qh_painter_draw_straight_text(qh_reference_painter *painter, const qh_item *item,
                                   qh_transform item_transform)
{
    const qp_placement *placement = &item->text.placement;
    const qp_paint *paint = &item->text.paint;
    const double pixel_ratio = painter->pixel_ratio;
    qp_layout *layout =
        qh_scene_create_layout(painter->scene, &item->text.text, item->line, painter->error);
    if (!layout)
        return false;
    const qp_layout_view *view = qp_layout_get(layout);
    const qh_transform origin =
        qh_compute_layout_origin(placement, item_transform, view->bounds, pixel_ratio);
    painter->is_axis_aligned = placement->space != QP_SPACE_BILLBOARD &&
                               placement->space != QP_SPACE_PLANE &&
                               fmodf(placement->rotate_deg, 360) == 0;
    qh_painter_draw_box(painter, origin, view->bounds, paint->box_padding_px, paint->box_color);
    for (size_t i = 0; i < view->decoration_count; i++)
        if (view->decorations[i].background)
            draw_decoration(painter, origin, &(qh_paint_pass){.is_fill = true},
                            &view->decorations[i]);

    qh_paint_pass passes[QH_MAX_PAINT_PASSES];
    const size_t pass_count = qh_get_paint_passes(paint, passes);
    bool ok = true;
    for (size_t i = 0; ok && i < pass_count; i++)
        ok = draw_pass(painter, origin, &passes[i], view);
    qp_layout_destroy(layout);
    return ok;
}
