// A sweep divides the outline into horizontal bands in which no curves start, end or cross. In each
// band, the winding number from left to right shows which curves bound the ink. Every band is
// consistent by itself, so coincident curves and rounding errors cannot affect other bands.
#include "raster/outline_union.h"

#include <stdlib.h>

static constexpr int MAX_STEPS = 1 << 22;
static constexpr double MIN_DISTANCE = 1e-5; ///< Curves that are closer than this coincide.

typedef struct sweep_curve {
    qp_edge edge;  ///< The entire curve, with the `ink_side` of the part that is not yet emitted.
    float start_y; ///< The top of that part.
    double top_x, middle_x, bottom_x; ///< The curve's x in the current band.
} sweep_curve;

typedef struct outline_sweep {
    qp_context *ctx;
    qp_edge_list *edges;
    sweep_curve **active; ///< The curves that span the current band.
    size_t active_count, step_count;
    bool has_overlap;
} outline_sweep;

static double find_parameter(const qp_curve *curve, double y)
{
    if (y >= curve->to.y)
        return 1;
    // This form of the quadratic formula stays accurate as the curve straightens.
    const double b = (double)curve->control.y - curve->from.y, c = y - curve->from.y;
    const double a = (double)curve->to.y - curve->control.y - b;
    const double discriminant = b * b + a * c;
    return c > 0 ? c / (b + sqrt(discriminant > 0 ? discriminant : 0)) : 0;
}

static double find_x(const sweep_curve *entry, double y)
{
    const qp_curve *curve = &entry->edge.curve;
    if (curve->from.x == curve->to.x)
        return curve->from.x;
    const double t = find_parameter(curve, y);
    return (1 - t) * ((1 - t) * curve->from.x + 2 * t * curve->control.x) + t * t * curve->to.x;
}

/// Emits the part of `entry` from its `start_y` to `end_y`.
static qp_status emit_edge(outline_sweep *sweep, sweep_curve *entry, float end_y)
{
    if (entry->start_y >= end_y)
        return QP_OK;
    const qp_curve curve = entry->edge.curve;
    const float t0 = (float)find_parameter(&curve, entry->start_y);
    const float t1 = (float)find_parameter(&curve, end_y);
    qp_curve part = {{(float)find_x(entry, entry->start_y), entry->start_y},
                     qp_vec2_lerp(qp_vec2_lerp(curve.from, curve.control, t0),
                                  qp_vec2_lerp(curve.control, curve.to, t0), t1),
                     {(float)find_x(entry, end_y), end_y}};
    QP_TRY(qp_array_reserve(sweep->ctx, sweep->edges, 1));
    qp_array_push(sweep->edges) =
        (qp_edge){qp_curve_clamp_control(part), entry->edge.direction, entry->edge.ink_side};
    entry->start_y = end_y;
    return QP_OK;
}

/// Sorts the active curves by their x in the middle of the band. They are nearly sorted already.
static void sort_active_curves(outline_sweep *sweep, float top, float bottom)
{
    for (size_t i = 0; i < sweep->active_count; i++, sweep->step_count++) {
        sweep_curve *entry = sweep->active[i];
        entry->middle_x = find_x(entry, ((double)top + bottom) / 2);
        entry->bottom_x = find_x(entry, bottom);
        size_t index = i;
        for (; index > 0 && sweep->active[index - 1]->middle_x > entry->middle_x + MIN_DISTANCE;
             index--, sweep->step_count++)
            sweep->active[index] = sweep->active[index - 1];
        sweep->active[index] = entry;
    }
}

/// Finds by bisection where `left` passes `right`, given a y at which they are in order and one at
/// which they are swapped.
static float find_crossing(const sweep_curve *left, const sweep_curve *right, float ordered_y,
                           float swapped_y)
{
    for (int i = 0; i < 20; i++) {
        const float y = (ordered_y + swapped_y) / 2;
        *(find_x(left, y) > find_x(right, y) + MIN_DISTANCE ? &swapped_y : &ordered_y) = y;
    }
    return ordered_y;
}

/// Returns the y of a crossing of two sorted curves inside the band, or else `bottom`.
static float find_band_split(const outline_sweep *sweep, float top, float bottom)
{
    const float middle = (top + bottom) / 2;
    for (size_t i = 1; i < sweep->active_count; i++) {
        const sweep_curve *left = sweep->active[i - 1], *right = sweep->active[i];
        const bool is_top_swapped = left->top_x > right->top_x + 2 * MIN_DISTANCE;
        const bool is_bottom_swapped = left->bottom_x > right->bottom_x + 2 * MIN_DISTANCE;
        for (int end = 0; end < 2; end++) {
            if (!(end ? is_bottom_swapped : is_top_swapped))
                continue;
            const float y = find_crossing(left, right, middle, end ? bottom : top);
            if (y > top + MIN_DISTANCE && y < bottom - MIN_DISTANCE)
                return y;
        }
    }
    return bottom;
}

static qp_status classify_active_curves(outline_sweep *sweep, float top, float bottom)
{
    size_t remaining_count = 0;
    int winding = 0;
    for (size_t i = 0; i < sweep->active_count; i++) {
        sweep_curve *entry = sweep->active[i];
        const int ink_side = (winding + entry->edge.direction != 0) - (winding != 0);
        winding += entry->edge.direction;
        sweep->has_overlap |= ink_side == 0;
        if (ink_side != entry->edge.ink_side)
            QP_TRY(emit_edge(sweep, entry, top));
        entry->edge.ink_side = ink_side;
        entry->top_x = entry->bottom_x;
        if (entry->edge.curve.to.y > bottom)
            sweep->active[remaining_count++] = entry;
        else
            QP_TRY(emit_edge(sweep, entry, bottom));
    }
    sweep->active_count = remaining_count;
    return QP_OK;
}

/// `curves` is sorted by `start_y`.
static qp_status sweep_curves(outline_sweep *sweep, sweep_curve *curves, size_t count)
{
    float top = -INFINITY;
    for (size_t next = 0; (next < count || sweep->active_count) && sweep->step_count < MAX_STEPS;) {
        for (; next < count && curves[next].start_y <= top; next++)
            sweep->active[sweep->active_count++] = &curves[next];
        float bottom = next < count ? curves[next].start_y : INFINITY;
        for (size_t i = 0; i < sweep->active_count; i++)
            if (sweep->active[i]->edge.curve.to.y < bottom)
                bottom = sweep->active[i]->edge.curve.to.y;
        for (float previous = INFINITY; bottom < previous && sweep->step_count < MAX_STEPS;) {
            previous = bottom;
            sort_active_curves(sweep, top, bottom);
            bottom = find_band_split(sweep, top, bottom);
        }
        QP_TRY(classify_active_curves(sweep, top, bottom));
        top = bottom;
    }
    return QP_OK;
}

static int compare_start_y(const void *first, const void *second)
{
    const sweep_curve *a = first, *b = second;
    return (a->start_y > b->start_y) - (a->start_y < b->start_y);
}

qp_status qp_outline_find_edges(qp_context *ctx, const qp_outline *outline, qp_edge_list *out)
{
    // One block holds the curves, followed by the pointers to the active ones.
    sweep_curve *curves = qp_realloc(
        ctx, nullptr, (outline->count + 1) * (sizeof(sweep_curve) + sizeof(sweep_curve *)));
    if (!curves)
        return QP_ERR_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < outline->count; i++) {
        const bool is_forward = outline->items[i].from.y < outline->items[i].to.y;
        const qp_curve curve = is_forward ? outline->items[i] : qp_curve_reverse(outline->items[i]);
        if (curve.from.y != curve.to.y)
            curves[count++] =
                (sweep_curve){{curve, is_forward ? 1 : -1, 0}, curve.from.y, .top_x = curve.from.x};
    }
    qsort(curves, count, sizeof *curves, compare_start_y);
    outline_sweep sweep = {ctx, out, .active = (sweep_curve **)(curves + count)};
    const size_t old_count = out->count;
    const qp_status status = sweep_curves(&sweep, curves, count);
    if (!sweep.has_overlap || sweep.step_count >= MAX_STEPS)
        out->count = old_count;
    qp_free(ctx, curves);
    return status;
}

qp_status qp_outline_remove_overlaps(qp_context *ctx, qp_outline *outline)
{
    qp_edge_list edges = {};
    qp_status status = qp_outline_find_edges(ctx, outline, &edges);
    if (status == QP_OK && edges.count > 0) {
        outline->count = 0;
        status = qp_array_reserve(ctx, outline, edges.count);
    }
    for (size_t i = 0; status == QP_OK && i < edges.count; i++) {
        const qp_edge *edge = &edges.items[i];
        if (edge->ink_side != 0)
            qp_array_push(outline) =
                edge->ink_side < 0 ? edge->curve : qp_curve_reverse(edge->curve);
    }
    qp_free(ctx, edges.items);
    return status;
}
