#include "reference/polygon_union.h"

/// The levels by which another flattening of the curves can change a corrected texel.
static constexpr int CORRECTION_ERROR = 4;
/// A texel that changes by this many levels no longer depends on FreeType's flattening.
static constexpr double EXACT_CHANGE = 32;

/// A segment that spans the current horizontal slab.
typedef struct slab_edge {
    qh_segment segment;
    double middle_x;
    size_t output_index; ///< The output segment that ends at the top of the slab, if `side` != 0.
    int side;            ///< 1 at the left of the ink, -1 at its right, and 0 inside it.
} slab_edge;

static double get_top(const qh_segment *segment)
{
    return fmin(segment->from.y, segment->to.y);
}

static double get_bottom(const qh_segment *segment)
{
    return fmax(segment->from.y, segment->to.y);
}

static double get_x(const slab_edge *edge, double y)
{
    const qh_point from = edge->segment.from, to = edge->segment.to;
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}

static int compare_tops(const void *a, const void *b)
{
    const double difference =
        get_top(&((const slab_edge *)a)->segment) - get_top(&((const slab_edge *)b)->segment);
    return (difference > 0) - (difference < 0);
}

// Sorts `edges` from left to right, and returns the y, at most `bottom`, above which none cross.
static double sort_slab(slab_edge *edges, size_t count, double top, double bottom)
{
    for (double previous = INFINITY; bottom < previous;) {
        previous = bottom;
        for (size_t i = 0; i < count; i++) {
            slab_edge edge = edges[i];
            edge.middle_x = get_x(&edge, (top + bottom) / 2);
            size_t index = i;
            for (; index > 0 && edges[index - 1].middle_x > edge.middle_x + 1e-9; index--)
                edges[index] = edges[index - 1];
            edges[index] = edge;
        }
        for (size_t i = 1; i < count; i++) {
            const double top_gap = get_x(&edges[i], top) - get_x(&edges[i - 1], top);
            const double bottom_gap = get_x(&edges[i], previous) - get_x(&edges[i - 1], previous);
            const double y = top + (previous - top) * top_gap / (top_gap - bottom_gap);
            if (top_gap * bottom_gap < -1e-12 && y > top + 1e-6 && y < bottom - 1e-6)
                bottom = y;
        }
    }
    return bottom;
}

// Adds the sides of the ink in one slab to `out`. Returns whether an edge lies inside the ink.
static bool trace_slab(slab_edge *edges, size_t count, double top, double bottom, qh_polygon *out)
{
    bool has_overlap = false;
    int winding = 0;
    for (slab_edge *edge = edges; edge < edges + count; edge++) {
        const bool was_inside = winding != 0;
        winding += edge->segment.to.y > edge->segment.from.y ? 1 : -1;
        const int side = (winding != 0) - was_inside;
        has_overlap |= side == 0;
        if (side != 0 && side != edge->side) {
            const qh_point start = {get_x(edge, top), top};
            edge->output_index = out->count;
            *qh_array_push(out) = (qh_segment){.from = start, .to = start};
        }
        edge->side = side;
        if (side != 0) {
            qh_segment *segment = &out->items[edge->output_index];
            // NOLINTNEXTLINE(*NullDereference): an edge with a side has an output segment.
            *(side > 0 ? &segment->from : &segment->to) = (qh_point){get_x(edge, bottom), bottom};
        }
    }
    return has_overlap;
}

// Joins both ends of each side to one vertical line. At each y the parts of these joins outside the
// top and bottom edges of the ink cancel, so the signed area is right under any transform.
static void close_sides(qh_polygon *sides)
{
    for (size_t i = 0, count = sides->count; i < count; i++) {
        const qh_segment side = sides->items[i];
        const double x = sides->items[0].from.x;
        *qh_array_push(sides) = (qh_segment){.from = {x, side.from.y}, .to = side.from};
        *qh_array_push(sides) = (qh_segment){.from = side.to, .to = {x, side.to.y}};
    }
}

bool qh_polygon_merge_overlaps(qh_polygon *polygon)
{
    slab_edge *edges = qh_alloc(polygon->count, sizeof *edges);
    size_t count = 0;
    for (size_t i = 0; i < polygon->count; i++)
        if (polygon->items[i].from.y != polygon->items[i].to.y)
            edges[count++].segment = polygon->items[i];
    qsort(edges, count, sizeof *edges, compare_tops);

    // The edges of the slab are moved to the front of the array, over those that have ended.
    qh_polygon merged = {};
    bool has_overlap = false;
    double top = -INFINITY;
    for (size_t next = 0, active_count = 0; next < count || active_count > 0;) {
        while (next < count && get_top(&edges[next].segment) <= top)
            edges[active_count++] = edges[next++];
        double bottom = next < count ? get_top(&edges[next].segment) : INFINITY;
        for (size_t i = 0; i < active_count; i++)
            bottom = fmin(bottom, get_bottom(&edges[i].segment));
        bottom = sort_slab(edges, active_count, top, bottom);
        has_overlap |= trace_slab(edges, active_count, top, bottom, &merged);
        size_t remaining_count = 0;
        for (size_t i = 0; i < active_count; i++)
            if (get_bottom(&edges[i].segment) > bottom)
                edges[remaining_count++] = edges[i];
        active_count = remaining_count;
        top = bottom;
    }
    free(edges);
    free(has_overlap ? polygon->items : merged.items);
    if (has_overlap) {
        close_sides(&merged);
        *polygon = merged;
    }
    return has_overlap;
}

void qh_glyph_bitmap_correct_overlaps(qh_glyph_bitmap *bitmap, qh_polygon *polygon)
{
    const qh_transform identity = {.origin.w = 1, .x_axis.x = 1, .y_axis.y = 1};
    qh_polygon contours = {};
    for (size_t i = 0; i < polygon->count; i++)
        *qh_array_push(&contours) = polygon->items[i];
    if (bitmap->texels && qh_polygon_merge_overlaps(polygon)) {
        const size_t area = qh_rect_get_area(bitmap->rect);
        float *summed = qh_alloc(2 * area, sizeof *summed), *filled = summed + area;
        qh_polygon_rasterize(&contours, &identity, bitmap->rect, summed);
        qh_polygon_rasterize(polygon, &identity, bitmap->rect, filled);
        bitmap->errors = qh_alloc(area, 1);
        for (size_t i = 0; i < area; i++) {
            const double exact = fmin(filled[i] * 256.0, 255);
            const double change = exact - fmin(summed[i] * 256.0, 255);
            const double weight = fmin(fabs(change) / EXACT_CHANGE, 1);
            bitmap->texels[i] = (uint8_t)qh_clamp(
                round((bitmap->texels[i] + change) * (1 - weight) + exact * weight), 0, UINT8_MAX);
            bitmap->errors[i] = fabs(change) > 0.25 ? CORRECTION_ERROR : 0;
        }
        free(summed);
    }
    free(contours.items);
}
