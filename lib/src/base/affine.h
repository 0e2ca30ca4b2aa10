// Two-dimensional affine transforms.
#ifndef QP_BASE_AFFINE_H
#define QP_BASE_AFFINE_H

#include "base/geometry.h"

/// Maps (x, y) to (xx * x + xy * y + dx, yx * x + yy * y + dy).
typedef struct qp_affine {
    double xx, yx, xy, yy, dx, dy;
} qp_affine;

static constexpr qp_affine QP_IDENTITY_AFFINE = {.xx = 1, .yy = 1};

static inline qp_dvec2 qp_affine_apply(qp_affine m, double x, double y)
{
    return (qp_dvec2){m.xx * x + m.xy * y + m.dx, m.yx * x + m.yy * y + m.dy};
}

/// Returns the transform that applies `inner` and then `outer`.
static inline qp_affine qp_affine_multiply(qp_affine outer, qp_affine inner)
{
    const qp_dvec2 origin = qp_affine_apply(outer, inner.dx, inner.dy);
    return (qp_affine){outer.xx * inner.xx + outer.xy * inner.yx,
                       outer.yx * inner.xx + outer.yy * inner.yx,
                       outer.xx * inner.xy + outer.xy * inner.yy,
                       outer.yx * inner.xy + outer.yy * inner.yy,
                       origin.x,
                       origin.y};
}

/// The result is not finite if `m` is singular.
static inline qp_affine qp_affine_invert(qp_affine m)
{
    const double scale = 1 / (m.xx * m.yy - m.xy * m.yx);
    return (qp_affine){m.yy * scale,
                       -m.yx * scale,
                       -m.xy * scale,
                       m.xx * scale,
                       (m.xy * m.dy - m.yy * m.dx) * scale,
                       (m.yx * m.dx - m.xx * m.dy) * scale};
}

/// Returns the bounding box of the transformed corners of `box`.
static inline qp_dbox qp_affine_apply_to_box(qp_affine m, qp_dbox box)
{
    qp_dbox result = QP_EMPTY_DBOX;
    for (int i = 0; i < 4; i++)
        result = qp_dbox_add_point(
            result, qp_affine_apply(m, i & 1 ? box.right : box.left, i & 2 ? box.bottom : box.top));
    return result;
}

#endif
