#include "raster/curves.h"

#include <math.h>

/// The maximum error of approximating a cubic, in ems. It equals a quarter pixel at 2,500 px.
static constexpr float CUBIC_TOLERANCE = 1e-4F;
static constexpr int MAX_SEGMENTS_PER_CUBIC = 32;

qp_status qp_outline_add_line(qp_context *ctx, qp_outline *outline, qp_vec2 from, qp_vec2 to)
{
    return qp_outline_add_quadratic(ctx, outline,
                                    (qp_curve){from, qp_vec2_lerp(from, to, 0.5F), to});
}

/// Returns the parameter t at which one coordinate of a curve has an extremum, or 1 if it has none.
static float find_extremum(float from, float control, float to)
{
    const bool has_extremum = (control - from) * (to - control) < 0;
    return has_extremum ? (from - control) / (from - 2 * control + to) : 1;
}

static float clamp_between(float value, float a, float b)
{
    const float min = a < b ? a : b, max = a < b ? b : a;
    return value < min ? min : value > max ? max : value;
}

qp_curve qp_curve_clamp_control(qp_curve curve)
{
    curve.control = (qp_vec2){clamp_between(curve.control.x, curve.from.x, curve.to.x),
                              clamp_between(curve.control.y, curve.from.y, curve.to.y)};
    return curve;
}

qp_status qp_outline_add_quadratic(qp_context *ctx, qp_outline *outline, qp_curve curve)
{
    const float x_split = find_extremum(curve.from.x, curve.control.x, curve.to.x);
    const float y_split = find_extremum(curve.from.y, curve.control.y, curve.to.y);
    const float splits[4] = {0, fminf(x_split, y_split), fmaxf(x_split, y_split), 1};
    QP_TRY(qp_array_reserve(ctx, outline, 3));
    qp_vec2 from = curve.from;
    for (int i = 0; i < 3; i++) {
        const qp_vec2 to = splits[i + 1] < 1 ? qp_curve_evaluate(curve, splits[i + 1]) : curve.to;
        const qp_vec2 control =
            qp_vec2_lerp(qp_vec2_lerp(curve.from, curve.control, splits[i]),
                         qp_vec2_lerp(curve.control, curve.to, splits[i]), splits[i + 1]);
        if (from.x != to.x || from.y != to.y)
            qp_array_push(outline) = qp_curve_clamp_control((qp_curve){from, control, to});
        from = to;
    }
    return QP_OK;
}

/// Evaluates the blossom (polar form) of a cubic. The cubic's point at t is (t, t, t), and its
/// segment from a to b has the inner control points (a, a, b) and (a, b, b).
static qp_vec2 evaluate_blossom(const qp_vec2 points[4], float t0, float t1, float t2)
{
    const qp_vec2 a = qp_vec2_lerp(points[0], points[1], t0);
    const qp_vec2 b = qp_vec2_lerp(points[1], points[2], t0);
    const qp_vec2 c = qp_vec2_lerp(points[2], points[3], t0);
    return qp_vec2_lerp(qp_vec2_lerp(a, b, t1), qp_vec2_lerp(b, c, t1), t2);
}

qp_status qp_outline_add_cubic(qp_context *ctx, qp_outline *outline, const qp_vec2 points[4])
{
    // One quadratic has an error of at most sqrt(3) / 36 of the cubic's third difference, and n
    // quadratics have 1 / n^3 of that error.
    const float error = hypotf(points[3].x - 3 * points[2].x + 3 * points[1].x - points[0].x,
                               points[3].y - 3 * points[2].y + 3 * points[1].y - points[0].y) *
                        (sqrtf(3) / 36);
    const int segment_count =
        (int)fminf(cbrtf(error / CUBIC_TOLERANCE) + 1, MAX_SEGMENTS_PER_CUBIC);
    qp_vec2 from = points[0];
    for (int i = 1; i <= segment_count; i++) {
        const float a = (float)(i - 1) / (float)segment_count, b = (float)i / (float)segment_count;
        const qp_vec2 to = i < segment_count ? evaluate_blossom(points, b, b, b) : points[3];
        const qp_vec2 control =
            qp_vec2_lerp(qp_vec2_lerp(from, evaluate_blossom(points, a, a, b), 1.5F),
                         qp_vec2_lerp(to, evaluate_blossom(points, a, b, b), 1.5F), 0.5F);
        QP_TRY(qp_outline_add_quadratic(ctx, outline, (qp_curve){from, control, to}));
        from = to;
    }
    return QP_OK;
}
