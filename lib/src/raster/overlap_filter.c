#include "raster/overlap_filter.h"

#include "base/geometry.h"

// An outline that exceeds these limits is passed on to the exact test.
static constexpr int MAX_SEGMENTS = 512;
static constexpr int MAX_CONTOURS = 64;
static constexpr int MAX_SPLIT_DEPTH = 10;
static constexpr int GRID_CELLS = 64;   ///< Boxes are first compared on a grid of this size.
static constexpr int SET_SEGMENTS = 64; ///< A bitset holds this many consecutive segments.

/// The control points of a line or a curve, as a cubic.
typedef struct outline_segment {
    qp_vec2 points[4];
} outline_segment;

typedef struct contour_info {
    int first_segment;
    float signed_area;
    qp_fbox box;
} contour_info;

typedef struct segment_list {
    int count, contour_count;
    contour_info contours[MAX_CONTOURS + 1];
    outline_segment segments[MAX_SEGMENTS];
    qp_fbox boxes[MAX_SEGMENTS];
    int next[MAX_SEGMENTS]; ///< The index of the following segment of the same contour.
} segment_list;

static QP_INLINE qp_vec2 convert_point(FT_Vector point)
{
    return (qp_vec2){(float)point.x, (float)point.y};
}

static QP_INLINE bool is_same_point(FT_Vector a, FT_Vector b)
{
    return ((a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

static QP_INLINE qp_fbox add_box(qp_fbox a, qp_fbox b)
{
    return (qp_fbox){qp_min_float(a.left, b.left), qp_min_float(a.top, b.top),
                     qp_max_float(a.right, b.right), qp_max_float(a.bottom, b.bottom)};
}

/// Returns the end of the quadratic curve at `control` that lies toward the point at `neighbor`.
static QP_INLINE FT_Vector get_conic_end(const FT_Outline *outline, int control, int neighbor)
{
    const FT_Vector a = outline->points[control], b = outline->points[neighbor];
    return FT_CURVE_TAG(outline->tags[neighbor]) == FT_CURVE_TAG_ON
               ? b
               : (FT_Vector){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

/// Adds the segments of the contour from point `first` to point `last`, inclusive, except those
/// that are a single point. The callbacks of FT_Outline_Decompose() would cost more than the test.
static QP_INLINE void add_segments(segment_list *list, const FT_Outline *outline, int first,
                                   int last)
{
    const FT_Vector *points = outline->points;
    outline_segment *segment = list->segments + list->count;
    // Each segment ends at a point on the curve, or has a conic control point.
    for (int i = first, previous = last; i <= last; previous = i++) {
        const int tag = FT_CURVE_TAG(outline->tags[i]);
        const int previous_tag = FT_CURVE_TAG(outline->tags[previous]);
        const qp_vec2 point = convert_point(points[i]);
        if (tag == FT_CURVE_TAG_CONIC) {
            const FT_Vector from = get_conic_end(outline, i, previous);
            const FT_Vector to = get_conic_end(outline, i, i < last ? i + 1 : first);
            const qp_vec2 a = convert_point(from), d = convert_point(to);
            *segment = (outline_segment){
                {a, qp_vec2_lerp(point, a, 1.0F / 3), qp_vec2_lerp(point, d, 1.0F / 3), d}};
            segment += !(is_same_point(from, points[i]) && is_same_point(to, points[i]));
        } else if (tag == FT_CURVE_TAG_ON && previous_tag == FT_CURVE_TAG_ON) {
            const qp_vec2 from = convert_point(points[previous]);
            *segment = (outline_segment){{from, from, point, point}};
            segment += !is_same_point(points[previous], points[i]);
        } else if (tag == FT_CURVE_TAG_ON && previous_tag == FT_CURVE_TAG_CUBIC &&
                   previous - 2 >= first) {
            const FT_Vector *from = points + previous - 2;
            *segment = (outline_segment){
                {convert_point(from[0]), convert_point(from[1]), convert_point(from[2]), point}};
            segment += !(is_same_point(from[0], points[i]) && is_same_point(from[1], points[i]) &&
                         is_same_point(from[2], points[i]));
        }
    }
    list->count = (int)(segment - list->segments);
}

/// Sets the boxes and the links of the segments, and the areas and the boxes of the contours.
static QP_INLINE void measure_segments(segment_list *list)
{
    float areas[MAX_SEGMENTS];
    for (int i = 0; i < list->count; i++) {
        const qp_vec2 *points = list->segments[i].points;
        qp_fbox box = {points[0].x, points[0].y, points[0].x, points[0].y};
        for (int j = 1; j < 4; j++)
            box = add_box(box, (qp_fbox){points[j].x, points[j].y, points[j].x, points[j].y});
        list->boxes[i] = box;
        list->next[i] = i + 1;
        areas[i] =
            (points[0].x + points[1].x + points[2].x + points[3].x) * (points[3].y - points[0].y);
    }
    for (contour_info *contour = list->contours; contour < list->contours + list->contour_count;
         contour++) {
        const int start = contour->first_segment, end = contour[1].first_segment;
        contour_info total = {start, 0, list->boxes[start]};
        for (int i = start; i < end; i++) {
            total.signed_area += areas[i];
            total.box = add_box(total.box, list->boxes[i]);
        }
        *contour = total;
        list->next[end - 1] = start;
    }
}

/// Returns the range of the distances of the points of `segment` from the chord of `axis`, in an
/// arbitrary unit, as (minimum, maximum).
static QP_INLINE qp_vec2 project_segment(const outline_segment *segment,
                                         const outline_segment *axis)
{
    const qp_vec2 from = axis->points[0], to = axis->points[3];
    qp_vec2 range = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const float distance = (segment->points[i].x - from.x) * (to.y - from.y) -
                               (segment->points[i].y - from.y) * (to.x - from.x);
        range = (qp_vec2){qp_min_float(range.x, distance), qp_max_float(range.y, distance)};
    }
    return range;
}

static QP_INLINE bool is_separated_by_chord(const outline_segment *a, const outline_segment *b)
{
    const qp_vec2 own = project_segment(a, a), other = project_segment(b, a);
    return other.x > own.y || other.y < own.x;
}

static void split_segment(const outline_segment *segment, outline_segment halves[2])
{
    const qp_vec2 *points = segment->points;
    const qp_vec2 a = qp_vec2_lerp(points[0], points[1], 0.5F);
    const qp_vec2 b = qp_vec2_lerp(points[1], points[2], 0.5F);
    const qp_vec2 c = qp_vec2_lerp(points[2], points[3], 0.5F);
    const qp_vec2 ab = qp_vec2_lerp(a, b, 0.5F), bc = qp_vec2_lerp(b, c, 0.5F);
    const qp_vec2 middle = qp_vec2_lerp(ab, bc, 0.5F);
    halves[0] = (outline_segment){{points[0], a, ab, middle}};
    halves[1] = (outline_segment){{middle, bc, c, points[3]}};
}

/// Splits the two segments in turn, until their parts are separated or `depth` is used up.
// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds the recursion.
static bool may_meet(const outline_segment *first, const outline_segment *second, int depth)
{
    if (is_separated_by_chord(first, second) || is_separated_by_chord(second, first))
        return false;
    if (depth == 0)
        return true;
    outline_segment halves[2];
    split_segment(first, halves);
    return may_meet(second, &halves[0], depth - 1) || may_meet(second, &halves[1], depth - 1);
}

static QP_INLINE bool do_boxes_touch(qp_fbox a, qp_fbox b)
{
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

/// The four edges of a box in grid cells. Each is counted inward from its own side of the grid, so
/// two boxes can touch only if each pair of opposite edges sums to less than GRID_CELLS.
typedef struct grid_box {
    int insets[4]; ///< The order is left, top, right, bottom.
} grid_box;

static QP_INLINE void snap_to_grid(const segment_list *list, grid_box *out)
{
    qp_fbox bounds = list->contours[0].box;
    for (int i = 1; i < list->contour_count; i++)
        bounds = add_box(bounds, list->contours[i].box);
    const float x_scale = (GRID_CELLS - 0.5F) / (bounds.right - bounds.left + 1);
    const float y_scale = (GRID_CELLS - 0.5F) / (bounds.bottom - bounds.top + 1);
    for (int i = 0; i < list->count; i++) {
        const qp_fbox box = list->boxes[i];
        out[i] = (grid_box){{(int)((box.left - bounds.left) * x_scale),
                             (int)((box.top - bounds.top) * y_scale),
                             GRID_CELLS - 1 - (int)((box.right - bounds.left) * x_scale),
                             GRID_CELLS - 1 - (int)((box.bottom - bounds.top) * y_scale)}};
    }
}

/// Tests the SET_SEGMENTS segments from `start` on against every later segment.
static QP_INLINE bool may_set_meet_any(const segment_list *list, const grid_box *boxes, int start)
{
    // `sets[inset][side]` has the segments whose inset on that side is at most `inset`.
    uint64_t sets[GRID_CELLS][4] = {};
    for (int i = start; i < qp_min(start + SET_SEGMENTS, list->count); i++)
        for (int side = 0; side < 4; side++)
            sets[boxes[i].insets[side]][side] |= (uint64_t)1 << (i - start);
    for (int inset = 1; inset < GRID_CELLS; inset++)
        for (int side = 0; side < 4; side++)
            sets[inset][side] |= sets[inset - 1][side];

    for (int i = start + 1; i < list->count; i++) {
        // The mask starts as the segments before `i`, without its predecessor in the contour.
        const int earlier_count = i - start - (list->next[i - 1] == i);
        uint64_t mask =
            earlier_count < SET_SEGMENTS ? ((uint64_t)1 << earlier_count) - 1 : UINT64_MAX;
        for (int side = 0; side < 4; side++)
            mask &= sets[GRID_CELLS - 1 - boxes[i].insets[side ^ 2]][side];
        for (; mask; mask &= mask - 1) {
            const int other = start + __builtin_ctzll(mask);
            if (((other != list->next[i]) & do_boxes_touch(list->boxes[i], list->boxes[other])) &&
                may_meet(&list->segments[other], &list->segments[i], MAX_SPLIT_DEPTH))
                return true;
        }
    }
    return false;
}

static QP_INLINE bool contains_box(qp_fbox outer, qp_fbox inner)
{
    return (inner.left >= outer.left) & (inner.right <= outer.right) & (inner.top >= outer.top) &
           (inner.bottom <= outer.bottom);
}

/// Returns whether `contour`, which meets no other contour, has ink on both of its sides.
static QP_INLINE bool is_inside_ink(const segment_list *list, const contour_info *contour)
{
    // Chords stand in for the curves, which matters only for a point between the two.
    const qp_vec2 point = list->segments[contour->first_segment].points[0];
    int winding = 0;
    for (int i = 0; i < list->count; i++) {
        const qp_vec2 from = list->segments[i].points[0], to = list->segments[i].points[3];
        if ((from.y <= point.y) == (to.y <= point.y) ||
            (i >= contour->first_segment && i < contour[1].first_segment))
            continue;
        if (from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y) > point.x)
            winding += to.y > from.y ? 1 : -1;
    }
    return winding != 0 && winding != (contour->signed_area > 0 ? -1 : 1);
}

static QP_INLINE bool has_contour_inside_ink(const segment_list *list)
{
    const contour_info *end = list->contours + list->contour_count;
    for (const contour_info *inner = list->contours; inner < end; inner++) {
        bool is_enclosed = false;
        for (const contour_info *outer = list->contours; outer < end; outer++)
            is_enclosed |= (outer != inner) & (inner->signed_area * outer->signed_area > 0) &
                           contains_box(outer->box, inner->box);
        if (is_enclosed && is_inside_ink(list, inner))
            return true;
    }
    return false;
}

QP_VECTORIZED static bool qp_segments_may_overlap(segment_list *list)
{
    measure_segments(list);
    grid_box boxes[MAX_SEGMENTS];
    snap_to_grid(list, boxes);
    for (int start = 0; start < list->count; start += SET_SEGMENTS)
        if (may_set_meet_any(list, boxes, start))
            return true;
    return has_contour_inside_ink(list);
}

bool qp_outline_may_overlap(const FT_Outline *outline)
{
    if (outline->n_contours > MAX_CONTOURS)
        return true;
    segment_list list; // Zeroing all of it would cost more than the test.
    list.count = list.contour_count = list.contours[0].first_segment = 0;
    for (int i = 0, first = 0; i < outline->n_contours; first = outline->contours[i++] + 1) {
        if (list.count + outline->contours[i] - first >= MAX_SEGMENTS)
            return true;
        add_segments(&list, outline, first, outline->contours[i]);
        if (list.count > list.contours[list.contour_count].first_segment)
            list.contours[++list.contour_count].first_segment = list.count;
    }
    return list.count > 0 && qp_segments_may_overlap(&list);
}
