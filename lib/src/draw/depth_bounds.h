// Bounds the depths of recorded commands, to order world text against solid text.
#ifndef QP_DRAW_DEPTH_BOUNDS_H
#define QP_DRAW_DEPTH_BOUNDS_H

#include "draw/frame.h"

/// The values increase with the distance from the eye, even if the projection reverses depth.
typedef struct qp_depth_bounds {
    double min, max;
} qp_depth_bounds;

/// Returns a range that contains the depth of everything that `group` draws.
qp_depth_bounds qp_compute_depth_bounds(const qp_frame *frame, const qp_depth_group *group);

#endif
