// Finds the edge of the area that an outline fills under the nonzero rule. A rasterizer that sums
// signed areas needs it, or it counts a pixel twice where contours overlap.
#ifndef QP_RASTER_OUTLINE_UNION_H
#define QP_RASTER_OUTLINE_UNION_H

#include "raster/curves.h"

/// A part of one curve, ordered by increasing y.
typedef struct qp_edge {
    qp_curve curve;
    int direction; ///< 1 if the outline follows `curve` forward, and otherwise -1.
    int ink_side;  ///< 1 if the ink is at larger x, -1 if at smaller x, and 0 if on both sides.
} qp_edge;

typedef QP_ARRAY(qp_edge) qp_edge_list;

/// Splits the curves of `outline` that are not horizontal into edges, and appends those to `out`.
/// Appends nothing if the contours do not overlap, or are too complex to resolve in bounded time.
qp_status qp_outline_find_edges(qp_context *ctx, const qp_outline *outline, qp_edge_list *out);

/// Removes the parts of `outline` that lie inside its ink. If there are any, the result has no
/// horizontal curves, so its contours are not closed.
qp_status qp_outline_remove_overlaps(qp_context *ctx, qp_outline *outline);

#endif
