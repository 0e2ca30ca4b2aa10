// The properties of each qp_depth_range. Every depth here is z/w in clip space.
#ifndef QP_DRAW_LIST_DEPTH_RANGE_H
#define QP_DRAW_LIST_DEPTH_RANGE_H

#include <quadproof/draw_list.h>

static inline bool qp_is_depth_reversed(qp_depth_range range)
{
    return range == QP_DEPTH_ONE_TO_ZERO || range == QP_DEPTH_ONE_TO_NEGATIVE_ONE;
}

/// Returns the lower end of `range`. The upper end is always 1.
static inline double qp_get_min_depth(qp_depth_range range)
{
    return range == QP_DEPTH_ZERO_TO_ONE || range == QP_DEPTH_ONE_TO_ZERO ? 0 : -1;
}

static inline double qp_get_near_depth(qp_depth_range range)
{
    return qp_is_depth_reversed(range) ? 1 : qp_get_min_depth(range);
}

#endif
