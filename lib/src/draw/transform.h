// Converts a placement to the transform and the render state with which its text is drawn.
#ifndef QP_DRAW_TRANSFORM_H
#define QP_DRAW_TRANSFORM_H

#include "base/geometry.h"

#include <quadproof/canvas.h>

static constexpr double QP_RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

/// The layers of a frame, in drawing order.
typedef enum qp_layer {
    QP_LAYER_SOLID,
    QP_LAYER_WORLD,
    QP_LAYER_ON_TOP,
    QP_LAYER_SCREEN,
    QP_LAYER_COUNT
} qp_layer;

/// Maps texel space to the homogeneous framebuffer coordinates of qp_point. Texel space is layout
/// space multiplied by the pixel ratio, so its unit is one texel of a glyph's bitmap.
typedef struct qp_draw_state {
    qp_dvec4 origin, x_axis, y_axis, z_axis;
    qp_dbox clip; ///< The clip rectangle in texel space.
    double scale; ///< Framebuffer pixels per texel, or 1 if that depends on the perspective.
    qp_sampling sampling;
    qp_layer layer;
    bool writes_depth;
    double eye_distance; ///< The sort key within `layer`: -z in eye space, or 0 on the screen.
    float light[3];      ///< For solid text: the unit vector toward the light, in texel space.
} qp_draw_state;

/// Rounds halves upward, so that the result is invariant under integer translation.
static inline double qp_round_half_up(double value)
{
    return floor(value + 0.5);
}

static inline qp_dvec4 qp_draw_state_map_point(const qp_draw_state *state, double x, double y)
{
    return qp_dvec4_add_scaled(qp_dvec4_add_scaled(state->origin, state->x_axis, x), state->y_axis,
                               y);
}

/// Moves the origin by (`x`, `y`) texels. The clip rectangle stays fixed in the framebuffer.
static inline void qp_draw_state_translate(qp_draw_state *state, double x, double y)
{
    state->origin = qp_draw_state_map_point(state, x, y);
    state->clip = qp_dbox_translate(state->clip, -x, -y);
}

static inline bool qp_draw_state_is_clipped(const qp_draw_state *state)
{
    return state->clip.left > -INFINITY;
}

bool qp_matrix_is_zero(const float matrix[16]);

/// Returns whether two glyph matrices map their xy planes to the same plane.
bool qp_are_matrices_coplanar(const float a[16], const float b[16]);

/// Computes the state for `placement`, whose anchor refers to `layout_bounds`. Returns false if the
/// near or far plane culls the position. `view->pixel_ratio` must not be 0.
bool qp_draw_state_init(const qp_view *view, const qp_placement *placement, qp_rect layout_bounds,
                        qp_draw_state *out);

/// Works like qp_draw_state_init(), but does not round a position in QP_SPACE_WORLD.
bool qp_draw_state_init_unrounded(const qp_view *view, const qp_placement *placement,
                                  qp_rect layout_bounds, qp_draw_state *out);

/// Returns the state of a glyph whose `matrix` maps it into the layout space of `parent`.
qp_draw_state qp_draw_state_transform_glyph(const qp_draw_state *parent, const float matrix[16],
                                            double pixel_ratio);

#endif
