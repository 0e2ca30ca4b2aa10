#include "reference/painter.h"

#include "reference/basic_shapes.h"
#include "reference/scalable_glyph.h"

size_t qh_get_paint_passes(const qp_paint *paint, qh_paint_pass out[QH_MAX_PAINT_PASSES])
{
    const float outline_px = paint->outline_color.a ? paint->outline_px : 0;
    size_t pass_count = 0;
    if (paint->shadow_color.a)
        out[pass_count++] = (qh_paint_pass){
            .color = paint->shadow_color,
            .offset_x_px = paint->shadow_x_px,
            .offset_y_px = paint->shadow_y_px,
            .outline_px = outline_px,
            .blur_px = paint->shadow_blur_px,
        };
    if (outline_px > 0)
        out[pass_count++] = (qh_paint_pass){paint->outline_color, .outline_px = outline_px};
    out[pass_count++] = (qh_paint_pass){paint->color, .is_fill = true};
    return pass_count;
}

qp_color qh_resolve_pass_color(const qh_paint_pass *pass, bool has_span_color, qp_color span_color)
{
    return has_span_color && (pass->is_fill || span_color.a == 0) ? span_color : pass->color;
}

void qh_painter_draw_box(qh_reference_painter *painter, qh_transform origin, qp_rect rect,
                         double margin, qp_color color)
{
    const qh_box box = {rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
    if (!origin.filtered)
        origin = qh_transform_snap(origin, qh_round_half_up(origin.origin.x),
                                   qh_round_half_up(origin.origin.y));
    // The box is rounded after scaling, and its clipped edges fade like the others.
    origin = qh_transform_subdivide(origin, origin.scale);
    const qh_box visible = qh_round_box(qh_intersect_boxes(
        qh_scale_box(qh_expand_box(box, margin), origin.scale * painter->pixel_ratio),
        origin.clip));
    origin.clip = qh_expand_box(visible, 1);
    qh_surface_blend_box(painter->surface, &origin, visible, color);
}

void qh_painter_draw_blurred_box(qh_reference_painter *painter, qh_transform origin, qp_rect rect,
                                 const qh_paint_pass *pass, qp_color color)
{
    const double ratio = painter->pixel_ratio, fade = 2 * pass->blur_px * ratio + 1 / origin.scale;
    const qh_box box = {rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
    origin.filtered = true;
    origin = qh_transform_subdivide(origin, 1 / fade);
    // The fade of a clipped edge ends at the clip box.
    const qh_box visible =
        qh_intersect_boxes(qh_scale_box(qh_expand_box(box, pass->outline_px), ratio / fade),
                           qh_expand_box(origin.clip, -0.5));
    if (visible.right - visible.left > -0.5 && visible.bottom - visible.top > -0.5)
        qh_surface_blend_faded_box(painter->surface, &origin, visible, color);
}

// Returns the origin of `glyph` snapped to whole pixels, and sets `*phase` to the remaining
// horizontal offset in subpixel positions.
static qh_transform snap_glyph_origin(const qh_reference_painter *painter, qh_transform origin,
                                      const qp_glyph *glyph, int *phase)
{
    double x = glyph->x * painter->pixel_ratio;
    if (!origin.filtered) {
        x += origin.origin.x - floor(origin.origin.x);
        origin =
            qh_transform_snap(origin, floor(origin.origin.x), qh_round_half_up(origin.origin.y));
    }
    const double subpixel_x = qh_round_half_up(x * QH_SUBPIXEL_PHASE_COUNT);
    const double pixel_x = floor(subpixel_x / QH_SUBPIXEL_PHASE_COUNT);
    *phase = (int)(subpixel_x - pixel_x * QH_SUBPIXEL_PHASE_COUNT);
    return qh_transform_translate(origin, pixel_x,
                                  qh_round_half_up(glyph->y * painter->pixel_ratio));
}

static bool draw_bitmap_glyph(qh_reference_painter *painter, const qh_transform *transform,
                              const qh_glyph_paint *paint)
{
    const qh_glyph_bitmap *bitmap =
        qh_glyph_rasterizer_get_bitmap(painter->rasterizer, &paint->request, painter->error);
    if (!bitmap)
        return false;
    qh_bitmap_shape glyph = qh_make_bitmap_shape(transform, bitmap, paint->face->use_nearest_filter,
                                                 qh_get_bitmap_tint(paint, bitmap));
    if (bitmap->texels)
        qh_surface_blend_shape(painter->surface, &glyph.shape);
    return true;
}

bool qh_painter_draw_glyphs(qh_reference_painter *painter, const qh_transform *origin,
                            const qh_paint_pass *pass, const qp_run *run, const qp_glyph *glyphs,
                            size_t glyph_count)
{
    const qp_color color = qh_resolve_pass_color(pass, run->has_color, run->color);
    if (color.a == 0)
        return true;
    const qh_face *face =
        qh_glyph_rasterizer_select_font(painter->rasterizer, run->font, painter->error);
    if (!face)
        return false;
    const float ratio = (float)painter->pixel_ratio;
    qh_glyph_paint paint = {
        .face = face,
        .request = {.size_px = run->size_px * ratio,
                    .outline_px = pass->outline_px * ratio,
                    .alpha_only = !pass->is_fill && !face->has_plain_outlines},
        .blur_px = pass->blur_px * ratio,
        .color = color,
    };
    if (face->has_color_outlines)
        paint.request.foreground = color;
    const bool is_scalable = painter->mode != QP_MODE_BITMAP || paint.blur_px > 0 ||
                             (face->is_distance_field && origin->filtered);
    // One more em covers the filter of a minified glyph.
    const qh_box max_bounds =
        qh_expand_box((qh_box){}, (face->max_extent_em + 1) * paint.request.size_px +
                                      paint.request.outline_px + 2 * paint.blur_px + 4);
    bool ok = true;
    for (const qp_glyph *glyph = glyphs; ok && glyph < glyphs + glyph_count; glyph++) {
        paint.request.glyph_id = glyph->id;
        const qh_transform transform =
            is_scalable ? qh_transform_translate(*origin, glyph->x * painter->pixel_ratio,
                                                 glyph->y * painter->pixel_ratio)
                        : snap_glyph_origin(painter, *origin, glyph, &paint.request.phase);
        if (qh_surface_get_pixel_bounds(painter->surface, &transform, max_bounds).width == 0)
            continue;
        ok = is_scalable ? qh_draw_scalable_glyph(painter->surface, painter->rasterizer, transform,
                                                  painter->mode, &paint, painter->error)
                         : draw_bitmap_glyph(painter, &transform, &paint);
    }
    return ok;
}
