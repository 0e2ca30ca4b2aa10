#include "draw/scalable.h"
#include "font/font.h"
#include "raster/curve_table.h"
#include "raster/sdf.h"

/// With two sizes per octave, a bitmap is never minified by more than 1.5 and never magnified.
static const float LOD_SIZES_PX[] = {4,   6,   8,   11,  16,  23,   32,   45,   64,   91,  128,
                                     181, 256, 362, 512, 724, 1024, 1448, 2048, 2896, 4096};
static constexpr int LOD_COUNT = sizeof LOD_SIZES_PX / sizeof *LOD_SIZES_PX;
/// Only color outlines use larger levels, because no other mode can keep them sharp.
static constexpr float MAX_PLAIN_LOD_SIZE_PX = 1024;
static constexpr double MAX_BLUR_TEXELS = 128;

qp_projected_scale qp_compute_projected_scale(const qp_draw_state *state, double size_px)
{
    // (ux, uy) and (vx, vy) form the Jacobian of the projection near the center of the glyph.
    const qp_dvec4 u = state->x_axis, v = state->y_axis;
    const qp_dvec4 center =
        qp_dvec4_add_scaled(qp_dvec4_add_scaled(state->origin, u, size_px / 3), v, -size_px / 3);
    if (!(center.w > 0))
        return (qp_projected_scale){.pixels_per_texel = INFINITY};
    const double x = center.x / center.w, y = center.y / center.w;
    const double ux = (u.x - x * u.w) / center.w, uy = (u.y - y * u.w) / center.w;
    const double vx = (v.x - x * v.w) / center.w, vy = (v.y - y * v.w) / center.w;
    const double area = fabs(ux * vy - uy * vx);
    const double max_axis_length = sqrt(fmax(ux * ux + uy * uy, vx * vx + vy * vy));
    // At a grazing angle, texels per pixel are unbounded. They are capped at one em, because a
    // larger quad margin would be empty.
    return (qp_projected_scale){sqrt(area), fmin(max_axis_length / area, size_px)};
}

static qp_mode resolve_mode(qp_mode requested_mode, const qp_glyph_paint *paint)
{
    const float outline_em = paint->raster.outline_px / paint->raster.size_px;
    const float blur_em = paint->edge.blur / paint->raster.size_px;
    if (!qp_font_has_plain_outlines(paint->raster.font) ||
        (outline_em + blur_em) * QP_SDF_SIZE_PX > QP_FIELD_SPREAD - 1)
        return QP_MODE_LOD;
    if (paint->edge.blur > 0)
        return QP_MODE_SDF;
    return requested_mode == QP_MODE_CURVES && outline_em > 0 ? QP_MODE_LOD : requested_mode;
}

/// Returns the largest size at which `glyph_id` may be rasterized.
static float get_max_lod_size_px(const qp_raster_params *raster, uint32_t glyph_id,
                                 double projected_size_px)
{
    constexpr float MAX_GLYPH_EM = 2; // The bitmap of a larger glyph could exceed a texture.
    qp_font *font = raster->font;
    qp_glyph_extents ink;
    // The projected size is infinite for a glyph that crosses the plane of the camera.
    const bool allows_all_levels =
        projected_size_px > MAX_PLAIN_LOD_SIZE_PX && isfinite(projected_size_px) &&
        font->has_color_outlines && raster->outline_px == 0 &&
        qp_font_get_glyph_extents(font, raster->size_px, glyph_id, &ink) &&
        fmaxf(ink.right - ink.left, ink.top - ink.bottom) <=
            MAX_GLYPH_EM * font->metrics.units_per_em;
    return allows_all_levels ? LOD_SIZES_PX[LOD_COUNT - 1] : MAX_PLAIN_LOD_SIZE_PX;
}

/// Returns the size of a bitmap that is blurred by `blur_em`, for the level of detail `level_px`. A
/// wide blur leaves no detail, and its cost grows with the square of its radius in texels.
static float get_blurred_size_px(float level_px, double blur_em)
{
    constexpr double PREFERRED_RADIUS_PX = 16;
    constexpr double MIN_PREFERRED_SIZE_PX = 32;
    const double preferred_size_px = fmax(PREFERRED_RADIUS_PX / blur_em, MIN_PREFERRED_SIZE_PX);
    return (float)fmin(level_px, fmin(preferred_size_px, MAX_BLUR_TEXELS / blur_em));
}

static float select_lod_size_px(const qp_glyph_paint *paint, uint32_t glyph_id,
                                double pixels_per_texel)
{
    const qp_raster_params *raster = &paint->raster;
    const double projected_size_px = raster->size_px * pixels_per_texel;
    const float max_size_px = get_max_lod_size_px(raster, glyph_id, projected_size_px);
    size_t level = 0;
    while (LOD_SIZES_PX[level] < max_size_px && LOD_SIZES_PX[level] < 0.999 * projected_size_px)
        level++;
    // An outline of many ems would need a huge bitmap, so a smaller bitmap is magnified instead.
    const float max_product = raster->size_px * (float)QP_MAX_DRAWN_OUTLINE_PX;
    const bool is_outline_too_wide = raster->outline_px * LOD_SIZES_PX[level] > max_product;
    const float level_px =
        is_outline_too_wide ? max_product / raster->outline_px : LOD_SIZES_PX[level];
    return paint->edge.blur > 0 ? get_blurred_size_px(fminf(level_px, MAX_PLAIN_LOD_SIZE_PX),
                                                      (double)paint->edge.blur / raster->size_px)
                                : qp_raster_get_level_size_px(raster, level_px);
}

qp_status qp_record_scalable_glyph(qp_frame *frame, qp_draw_state state, qp_mode mode,
                                   qp_glyph_paint paint, uint32_t glyph_id)
{
    mode = resolve_mode(mode, &paint);
    const qp_projected_scale scale = qp_compute_projected_scale(&state, paint.raster.size_px);
    const float image_size_px = mode == QP_MODE_SDF ? QP_SDF_SIZE_PX
                                : mode == QP_MODE_CURVES
                                    ? QP_CURVE_SIZE_PX
                                    : select_lod_size_px(&paint, glyph_id, scale.pixels_per_texel);

    // From here on, texel space is that of the selected image.
    const double texel_ratio = (double)image_size_px / paint.raster.size_px;
    const double outline = paint.raster.outline_px * texel_ratio;
    const double blur = paint.edge.blur * texel_ratio;
    const double texels_per_pixel = scale.texels_per_pixel * texel_ratio;
    state.x_axis = qp_dvec4_scale(state.x_axis, 1 / texel_ratio);
    state.y_axis = qp_dvec4_scale(state.y_axis, 1 / texel_ratio);
    state.clip = (qp_dbox){state.clip.left * texel_ratio, state.clip.top * texel_ratio,
                           state.clip.right * texel_ratio, state.clip.bottom * texel_ratio};
    paint.raster.size_px = image_size_px;
    paint.raster.outline_px = 0;

    if (mode == QP_MODE_SDF) {
        state.sampling = QP_SAMPLING_DISTANCE;
        paint.edge = (qp_field_edge){(float)outline, (float)blur};
        paint.margin = (float)fmin(outline + blur + texels_per_pixel - (double)QP_FIELD_SPREAD, 0);
    } else if (mode == QP_MODE_CURVES) {
        state.sampling = QP_SAMPLING_CURVES;
        paint.margin = (float)texels_per_pixel;
    } else {
        const bool use_nearest =
            blur == 0 && qp_font_get_baked_info(paint.raster.font).use_nearest_filter;
        state.sampling = use_nearest ? QP_SAMPLING_NEAREST : QP_SAMPLING_BILINEAR;
        paint.margin = qp_get_filter_margin(&state);
        // The outline and the blur are quantized to quarter texels. Otherwise an animated font size
        // would rasterize a new bitmap in every frame.
        paint.raster.outline_px = (float)fmin(ceil(outline * 4) / 4, QP_MAX_DRAWN_OUTLINE_PX);
        paint.raster.blur_quarter_px = (uint16_t)qp_round_half_up(fmin(blur, MAX_BLUR_TEXELS) * 4);
        paint.edge = (qp_field_edge){};
    }
    return qp_frame_add_glyph(frame, &state, &paint, glyph_id);
}
