// Builds outlines from monotonic quadratic Bezier curves.
#ifndef QP_RASTER_CURVES_H
#define QP_RASTER_CURVES_H

#include "base/array.h"
#include "base/geometry.h"

/// A quadratic Bezier curve. The points are in ems from the glyph's origin, y down.
typedef struct qp_curve {
    qp_vec2 from, control, to;
} qp_curve;

/// Each curve is monotonic in x and y, and has the ink on its right as seen on the screen.
typedef QP_ARRAY(qp_curve) qp_outline;

// Each of these functions appends one segment to `outline`, split into as many curves as needed.
qp_status qp_outline_add_line(qp_context *ctx, qp_outline *outline, qp_vec2 from, qp_vec2 to);
qp_status qp_outline_add_quadratic(qp_context *ctx, qp_outline *outline, qp_curve curve);
qp_status qp_outline_add_cubic(qp_context *ctx, qp_outline *outline, const qp_vec2 points[4]);

/// Moves the control point into the box of the end points, which keeps `curve` monotonic despite
/// rounding errors.
qp_curve qp_curve_clamp_control(qp_curve curve);

static inline qp_curve qp_curve_reverse(qp_curve curve)
{
    return (qp_curve){curve.to, curve.control, curve.from};
}

static inline qp_vec2 qp_curve_evaluate(qp_curve curve, float t)
{
    return qp_vec2_lerp(qp_vec2_lerp(curve.from, curve.control, t),
                        qp_vec2_lerp(curve.control, curve.to, t), t);
}

#endif
