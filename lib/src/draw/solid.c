#include "draw/solid.h"
#include "draw/cull_volume.h"
#include "draw/scalable.h"
#include "draw_list/depth_range.h"

static constexpr double AMBIENT_LIGHT = 0.35;
/// The flattening tolerance is small enough to hide the steps in the shading too.
static constexpr double FLATNESS_PX = 0.03;
static constexpr double SEAM_WIDTH_PX = 1;
static constexpr double MAX_SEAM_WIDTH_EM = 0.04; ///< A seam quad must fit inside a thin stem.
static constexpr int MAX_SEGMENTS_PER_CURVE = 32;

/// The values that all side faces of one glyph share. Lengths are in texels.
typedef struct extrusion {
    qp_draw_state near_state; ///< The glyph's state at the end of the side faces nearest the eye.
    qp_dvec4 sweep;           ///< The vector from the near end of the side faces to the far end.
    double em_size, seam_width;
    qp_color unlit_color, cap_color;
} extrusion;

/// Returns `color`, made opaque and lit as a surface with the texel-space normal (`x`, `y`, `z`).
static qp_color apply_lighting(qp_color color, const qp_draw_state *state, double x, double y,
                               double z)
{
    const double cosine = x * state->light[0] + y * state->light[1] + z * state->light[2];
    const double intensity = AMBIENT_LIGHT + (1 - AMBIENT_LIGHT) * fmin(fmax(cosine, 0), 1);
    return (qp_color){(uint8_t)qp_round_half_up(color.r * intensity),
                      (uint8_t)qp_round_half_up(color.g * intensity),
                      (uint8_t)qp_round_half_up(color.b * intensity), UINT8_MAX};
}

/// Returns the determinant of the x, y and w components of the three vectors.
static double compute_determinant(qp_dvec4 p, qp_dvec4 u, qp_dvec4 v)
{
    return u.x * (v.y * p.w - v.w * p.y) - u.y * (v.x * p.w - v.w * p.x) +
           u.w * (v.x * p.y - v.y * p.x);
}

/// Returns whether `normal` points to the eye's side of the plane that `u` and `v` span at `point`.
/// The test uses the direction of increasing depth, so it also holds for mirroring matrices.
static bool is_front_facing(const qp_view *view, qp_dvec4 point, qp_dvec4 u, qp_dvec4 v,
                            qp_dvec4 normal)
{
    // The homogeneous plane equation is evaluated for the +z direction and for `normal`.
    const double depth_side = compute_determinant(point, u, v);
    const double normal_side = normal.z * depth_side - point.z * compute_determinant(normal, u, v) -
                               u.z * compute_determinant(point, normal, v) -
                               v.z * compute_determinant(point, u, normal);
    return normal_side * (qp_is_depth_reversed(view->depth_range) ? -depth_side : depth_side) < 0;
}

static bool is_back_facing(const qp_view *view, const qp_draw_state *state)
{
    return !is_front_facing(view, state->origin, state->x_axis, state->y_axis, state->z_axis);
}

/// Records the side face of the outline segment from `start` to `end`, which are in ems.
static qp_status record_side_face(qp_frame *frame, const extrusion *solid, qp_vec2 start,
                                  qp_vec2 end)
{
    const double dx = (double)end.x - start.x, dy = (double)end.y - start.y, length = hypot(dx, dy);
    qp_draw_state state = solid->near_state;
    qp_draw_state_translate(&state, start.x * solid->em_size, start.y * solid->em_size);
    const qp_dvec4 normal =
        qp_dvec4_add_scaled(qp_dvec4_scale(state.x_axis, dy), state.y_axis, -dx);
    state.x_axis = qp_dvec4_add_scaled(qp_dvec4_scale(state.x_axis, dx * solid->em_size),
                                       state.y_axis, dy * solid->em_size);
    state.y_axis = solid->sweep;
    if (!is_front_facing(&frame->view, state.origin, state.x_axis, solid->sweep, normal))
        return QP_OK;
    QP_TRY(qp_frame_add_solid_quad(
        frame, state, apply_lighting(solid->unlit_color, &state, dy / length, -dx / length, 0)));

    // The cap fades out over its last pixel, where the background would show through. A narrow quad
    // in the cap's color extends inward from the side face, beneath the cap, to cover that seam.
    state.y_axis = qp_dvec4_scale(normal, -solid->seam_width / length);
    return qp_frame_add_solid_quad(frame, state, solid->cap_color);
}

qp_status qp_record_side_faces(qp_frame *frame, const qp_draw_state *state,
                               const qp_glyph_paint *paint, uint32_t glyph_id, double depth)
{
    if (depth == 0 || !qp_font_has_plain_outlines(paint->raster.font))
        return QP_OK;
    const double em_size = paint->raster.size_px;
    const qp_projected_scale scale = qp_compute_projected_scale(state, em_size);
    // The side faces end `inset` short of both caps. Otherwise those inside overlapping contours
    // would z-fight with the cap.
    const double inset = fmin(0.25 / scale.pixels_per_texel, depth / 4);
    const double cap_normal_z = is_back_facing(&frame->view, state) ? -1 : 1;
    extrusion solid = {
        .near_state = *state,
        .sweep = qp_dvec4_scale(state->z_axis, cap_normal_z * (2 * inset - depth)),
        .em_size = em_size,
        .seam_width = fmin(SEAM_WIDTH_PX * scale.texels_per_pixel, MAX_SEAM_WIDTH_EM * em_size),
        .unlit_color = paint->color,
        .cap_color = apply_lighting(paint->color, state, 0, 0, cap_normal_z),
    };
    solid.near_state.origin = qp_dvec4_add_scaled(state->origin, state->z_axis,
                                                  cap_normal_z > 0 ? -inset : inset - depth);
    if (!qp_sweep_may_be_visible(&frame->view, &solid.near_state,
                                 qp_raster_get_max_extent_px(&paint->raster), solid.sweep))
        return QP_OK;

    QP_TRY(qp_font_load_outline(paint->raster.font, glyph_id, &frame->scratch_outline));
    for (size_t i = 0; i < frame->scratch_outline.count; i++) {
        const qp_curve curve = frame->scratch_outline.items[i];
        const qp_vec2 midpoint = qp_vec2_lerp(curve.from, curve.to, 0.5F);
        const double deviation_em =
            hypotf(curve.control.x - midpoint.x, curve.control.y - midpoint.y) / 2;
        const int segment_count =
            (int)fmin(sqrt(deviation_em * em_size * scale.pixels_per_texel / FLATNESS_PX) + 1,
                      MAX_SEGMENTS_PER_CURVE);
        for (int j = 0; j < segment_count; j++)
            QP_TRY(record_side_face(
                frame, &solid, qp_curve_evaluate(curve, (float)j / (float)segment_count),
                qp_curve_evaluate(curve, (float)(j + 1) / (float)segment_count)));
    }
    return QP_OK;
}

qp_status qp_record_cap_face(qp_frame *frame, qp_draw_state state, qp_glyph_paint paint,
                             uint32_t glyph_id, double depth)
{
    // A bitmap must not write depth, because it would do so for its whole quad.
    if (state.writes_depth && !qp_font_has_plain_outlines(paint.raster.font))
        return QP_OK;
    const bool is_back_cap = is_back_facing(&frame->view, &state);
    if (is_back_cap)
        state.origin = qp_dvec4_add_scaled(state.origin, state.z_axis, -depth);
    paint.color = state.writes_depth
                      ? (qp_color){}
                      : apply_lighting(paint.color, &state, 0, 0, is_back_cap ? -1 : 1);
    return qp_record_scalable_glyph(frame, state, QP_MODE_CURVES, paint, glyph_id);
}
