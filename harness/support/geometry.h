// The rectangle types of the harness and the benchmark. Coordinates are pixels, with y down.
#ifndef QH_SUPPORT_GEOMETRY_H
#define QH_SUPPORT_GEOMETRY_H

#include <math.h>
#include <stddef.h>

/// A rectangle of whole pixels.
typedef struct qh_rect {
    int x, y, width, height;
} qh_rect;

/// An axis-aligned box with fractional edges.
typedef struct qh_box {
    double left, top, right, bottom;
} qh_box;

/// The initial value for accumulating a bounding box with qh_box_include_point().
static constexpr qh_box QH_EMPTY_BOX = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static inline size_t qh_rect_get_area(qh_rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

static inline qh_box qh_rect_to_box(qh_rect rect)
{
    return (qh_box){rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
}

/// Returns the smallest rectangle that contains `a` and `b`. A rectangle of width 0 is ignored.
qh_rect qh_union_rects(qh_rect a, qh_rect b);

/// Returns the smallest box that contains `box` and the point (x, y).
qh_box qh_box_include_point(qh_box box, double x, double y);

/// Returns the overlap of `a` and `b`. Its edges are inverted if the boxes are disjoint.
qh_box qh_intersect_boxes(qh_box a, qh_box b);

/// Rounds the edges of `box` outward. They must fit in an int, unless `box` has no area after
/// rounding, in which case the result is all zero.
qh_rect qh_box_round_out(qh_box box);

/// Returns the larger of the horizontal and vertical gaps between `a` and `b`, which is negative
/// if they overlap.
double qh_compute_box_separation(qh_box a, qh_box b);

#endif
