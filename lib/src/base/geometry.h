// The library's vector and rectangle types, besides the public qp_point and qp_rect. A "rect" is an
// origin and a size, and a "box" is four edges. Unless stated otherwise, y points down.
#ifndef QP_BASE_GEOMETRY_H
#define QP_BASE_GEOMETRY_H

#include "base/math.h"

#include <math.h>
#include <quadproof/draw_list.h>

typedef struct qp_vec2 {
    float x, y;
} qp_vec2;

typedef struct qp_dvec2 {
    double x, y;
} qp_dvec2;

/// A qp_point in double precision, which keeps text exact at large scroll offsets.
typedef struct qp_dvec4 {
    double x, y, z, w;
} qp_dvec4;

typedef struct qp_irect {
    int x, y, width, height;
} qp_irect;

/// A range of pixels. `right` and `bottom` are exclusive.
typedef struct qp_ibox {
    int left, top, right, bottom;
} qp_ibox;

/// The identity of qp_ibox_union().
static constexpr qp_ibox QP_EMPTY_IBOX = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};

typedef struct qp_fbox {
    float left, top, right, bottom;
} qp_fbox;

typedef struct qp_dbox {
    double left, top, right, bottom;
} qp_dbox;

/// The identity of qp_dbox_union().
static constexpr qp_dbox QP_EMPTY_DBOX = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static inline qp_vec2 qp_vec2_lerp(qp_vec2 a, qp_vec2 b, float t)
{
    return (qp_vec2){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static inline qp_point qp_point_add(qp_point a, qp_point b)
{
    return (qp_point){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline qp_point qp_point_scale(qp_point point, float factor)
{
    return (qp_point){point.x * factor, point.y * factor, point.z * factor, point.w * factor};
}

static inline qp_dvec4 qp_dvec4_scale(qp_dvec4 vector, double factor)
{
    return (qp_dvec4){vector.x * factor, vector.y * factor, vector.z * factor, vector.w * factor};
}

/// Returns `origin + axis * factor`.
static inline qp_dvec4 qp_dvec4_add_scaled(qp_dvec4 origin, qp_dvec4 axis, double factor)
{
    return (qp_dvec4){origin.x + axis.x * factor, origin.y + axis.y * factor,
                      origin.z + axis.z * factor, origin.w + axis.w * factor};
}

static inline bool qp_ibox_is_empty(qp_ibox box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

static inline bool qp_ibox_overlaps(qp_ibox a, qp_ibox b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/// `box` must not be inverted.
static inline uint64_t qp_ibox_get_area(qp_ibox box)
{
    return (uint64_t)(box.right - box.left) * (uint64_t)(box.bottom - box.top);
}

static inline bool qp_ibox_contains(qp_ibox outer, qp_ibox inner)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/// The result is empty, and may be inverted, if `a` and `b` do not overlap.
static inline qp_ibox qp_ibox_intersect(qp_ibox a, qp_ibox b)
{
    return (qp_ibox){qp_max(a.left, b.left), qp_max(a.top, b.top), qp_min(a.right, b.right),
                     qp_min(a.bottom, b.bottom)};
}

static inline qp_ibox qp_ibox_translate(qp_ibox box, int dx, int dy)
{
    return (qp_ibox){box.left + dx, box.top + dy, box.right + dx, box.bottom + dy};
}

/// Returns the bounding box of `a` and `b`. The edges of an empty box count too.
static inline qp_ibox qp_ibox_union(qp_ibox a, qp_ibox b)
{
    return (qp_ibox){qp_min(a.left, b.left), qp_min(a.top, b.top), qp_max(a.right, b.right),
                     qp_max(a.bottom, b.bottom)};
}

/// Returns the bounding box of `a` and `b`. The edges of an empty box count too.
static inline qp_fbox qp_fbox_union(qp_fbox a, qp_fbox b)
{
    return (qp_fbox){fminf(a.left, b.left), fminf(a.top, b.top), fmaxf(a.right, b.right),
                     fmaxf(a.bottom, b.bottom)};
}

static inline qp_fbox qp_fbox_from_rect(qp_rect rect)
{
    return (qp_fbox){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline qp_rect qp_rect_from_fbox(qp_fbox box)
{
    return (qp_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

static inline qp_dbox qp_dbox_from_rect(qp_rect rect)
{
    return (qp_dbox){rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
}

static inline qp_dbox qp_dbox_from_fbox(qp_fbox box)
{
    return (qp_dbox){box.left, box.top, box.right, box.bottom};
}

/// A box with a NaN edge is empty.
static inline bool qp_dbox_is_empty(qp_dbox box)
{
    return !(box.left < box.right && box.top < box.bottom);
}

/// A point on an edge is outside.
static inline bool qp_dbox_contains(qp_dbox box, double x, double y)
{
    return x > box.left && x < box.right && y > box.top && y < box.bottom;
}

static inline qp_dbox qp_dbox_translate(qp_dbox box, double dx, double dy)
{
    return (qp_dbox){box.left + dx, box.top + dy, box.right + dx, box.bottom + dy};
}

/// Moves every edge of `box` outward by `margin`.
static inline qp_dbox qp_dbox_expand(qp_dbox box, double margin)
{
    return (qp_dbox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

/// Returns the bounding box of `a` and `b`. The edges of an empty box count too.
static inline qp_dbox qp_dbox_union(qp_dbox a, qp_dbox b)
{
    return (qp_dbox){b.left < a.left ? b.left : a.left, b.top < a.top ? b.top : a.top,
                     b.right > a.right ? b.right : a.right,
                     b.bottom > a.bottom ? b.bottom : a.bottom};
}

static inline qp_dbox qp_dbox_add_point(qp_dbox box, qp_dvec2 point)
{
    return qp_dbox_union(box, (qp_dbox){point.x, point.y, point.x, point.y});
}

/// The result is empty, and may be inverted, if `a` and `b` do not overlap.
static inline qp_dbox qp_dbox_intersect(qp_dbox a, qp_dbox b)
{
    return (qp_dbox){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                     a.right < b.right ? a.right : b.right,
                     a.bottom < b.bottom ? a.bottom : b.bottom};
}

#endif
