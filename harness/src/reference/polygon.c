#include "reference/polygon.h"

#include "support/vectorized.h"

#include <string.h>
#include <sys/param.h>

/// Points with a smaller w, relative to the w components of the transform, are not projected.
static constexpr double MIN_RELATIVE_W = 1e-7;
/// qh_compute_distances() does not subdivide a block whose sides are at most this long.
static constexpr int LEAF_PX = 8;

qh_box qh_polygon_get_bounds(const qh_polygon *polygon)
{
    qh_box bounds = QH_EMPTY_BOX;
    for (size_t i = 0; i < polygon->count; i++)
        bounds = qh_box_include_point(bounds, polygon->items[i].from.x, polygon->items[i].from.y);
    return bounds;
}

// Returns the integral of clamp(t, 0, 1) for t up to `x`.
static double integrate_unit_ramp(double x)
{
    return x <= 0 ? 0 : x < 1 ? x * x / 2 : x - 0.5;
}

double qh_compute_swept_area(qh_point from, qh_point to)
{
    const double start_y = qh_clamp(from.y, 0, 1), end_y = qh_clamp(to.y, 0, 1);
    if (start_y == end_y)
        return 0;
    const double slope = (to.x - from.x) / (to.y - from.y);
    const double start_x = from.x + (start_y - from.y) * slope;
    const double end_x = from.x + (end_y - from.y) * slope;
    if (fabs(end_x - start_x) < 1e-6)
        return (end_y - start_y) * qh_clamp(start_x, 0, 1);
    return (end_y - start_y) * (integrate_unit_ramp(end_x) - integrate_unit_ramp(start_x)) /
           (end_x - start_x);
}

// Adds the swept area of a segment to `differences`, in which a pixel's value is the sum of the
// entries from that pixel to the end of its row.
static void accumulate_segment(qh_point from, qh_point to, qh_rect rect, float *differences)
{
    if (from.y == to.y || !isfinite(from.x + from.y + to.x + to.y))
        return;
    const double top = fmin(from.y, to.y), bottom = fmax(from.y, to.y);
    const double slope = (to.x - from.x) / (to.y - from.y);
    for (int y = (int)qh_clamp(top, 0, rect.height); y < rect.height && y < bottom; y++) {
        const double top_x = from.x + (fmax(top, y) - from.y) * slope;
        const double bottom_x = from.x + (fmin(bottom, y + 1) - from.y) * slope;
        const int first = (int)qh_clamp(fmin(top_x, bottom_x) - 1, 0, rect.width - 1);
        const int last = (int)qh_clamp(fmax(top_x, bottom_x), 0, rect.width - 1);
        double area_on_right = 0;
        for (int x = last; x >= first; x--) {
            const double area = qh_compute_swept_area((qh_point){from.x - x, from.y - y},
                                                      (qh_point){to.x - x, to.y - y});
            differences[y * rect.width + x] += (float)(area - area_on_right);
            area_on_right = area;
        }
    }
}

// Moves a point with a w below `min_w` onto the line w = `min_w`, which keeps contours closed.
static qh_point project_point(const qh_transform *transform, qh_point point, double min_w,
                              qh_rect rect)
{
    qh_vector mapped = qh_transform_map_point(transform, point.x, point.y);
    if (mapped.w < min_w) {
        const double w_per_u = transform->x_axis.w, w_per_v = transform->y_axis.w;
        const double step = (min_w - mapped.w) / (w_per_u * w_per_u + w_per_v * w_per_v);
        mapped =
            qh_transform_map_point(transform, point.x + step * w_per_u, point.y + step * w_per_v);
    }
    return (qh_point){mapped.x / mapped.w - rect.x, mapped.y / mapped.w - rect.y};
}

void qh_polygon_rasterize(const qh_polygon *polygon, const qh_transform *transform, qh_rect rect,
                          float *coverage)
{
    memset(coverage, 0, qh_rect_get_area(rect) * sizeof *coverage);
    const double min_w = MIN_RELATIVE_W * (fabs(transform->origin.w) + fabs(transform->x_axis.w) +
                                           fabs(transform->y_axis.w));
    for (size_t i = 0; i < polygon->count; i++) {
        const qh_point from = polygon->items[i].from, to = polygon->items[i].to;
        const double from_w = qh_transform_map_point(transform, from.x, from.y).w;
        const double to_w = qh_transform_map_point(transform, to.x, to.y).w;
        qh_point start = project_point(transform, from, min_w, rect);
        if ((from_w < min_w) != (to_w < min_w)) {
            const double t = (min_w - from_w) / (to_w - from_w);
            const qh_point crossing = project_point(
                transform, (qh_point){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)},
                min_w, rect);
            accumulate_segment(start, crossing, rect, coverage);
            start = crossing;
        }
        accumulate_segment(start, project_point(transform, to, min_w, rect), rect, coverage);
    }
    for (int y = 0; y < rect.height; y++, coverage += rect.width) {
        double area = 0;
        for (int x = rect.width - 1; x >= 0; x--) {
            area += coverage[x];
            coverage[x] = (float)qh_clamp(fabs(area), 0, 1);
        }
    }
}

double qh_compute_segment_distance(const qh_segment *segment, qh_point point)
{
    const double dx = segment->to.x - segment->from.x, dy = segment->to.y - segment->from.y;
    const double x = point.x - segment->from.x, y = point.y - segment->from.y;
    const double t = qh_clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-30), 0, 1);
    return sqrt((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy)) - segment->radius;
}

typedef struct candidate {
    const qh_segment *segment;
    double distance; ///< The distance from the center of the most recent block.
} candidate;

typedef struct distance_grid {
    qh_rect rect;
    double min_distance, max_distance;
    float *distances;
} distance_grid;

static float *get_distance(const distance_grid *grid, int x, int y)
{
    return &grid->distances[(size_t)(y - grid->rect.y) * (size_t)grid->rect.width +
                            (size_t)(x - grid->rect.x)];
}

// Computes all pixels of a leaf side by side. Coordinates are relative to the center of its first
// pixel, so single precision is accurate enough.
QH_VECTORIZED static void fill_leaf(const distance_grid *grid, qh_rect leaf,
                                    const candidate *candidates, size_t candidate_count)
{
    constexpr int pixel_count = LEAF_PX * LEAF_PX;
    float xs[pixel_count], ys[pixel_count], nearest[pixel_count];
    for (int i = 0; i < pixel_count; i++) {
        const int column = i % LEAF_PX, row = i / LEAF_PX;
        xs[i] = (float)column;
        ys[i] = (float)row;
        nearest[i] = (float)grid->max_distance;
    }
    for (size_t index = 0; index < candidate_count; index++) {
        const qh_segment *segment = candidates[index].segment;
        const float from_x = (float)(segment->from.x - (leaf.x + 0.5)),
                    from_y = (float)(segment->from.y - (leaf.y + 0.5));
        const float dx = (float)(segment->to.x - segment->from.x),
                    dy = (float)(segment->to.y - segment->from.y);
        const float scale = 1 / (dx * dx + dy * dy + 1e-30F), radius = (float)segment->radius;
        // Unrolling would keep GCC from vectorizing this loop.
#pragma GCC unroll 1
        for (int i = 0; i < pixel_count; i++) {
            const float x = xs[i] - from_x, y = ys[i] - from_y;
            const float projection = (x * dx + y * dy) * scale;
            const float t = MIN(MAX(projection, 0.0F), 1.0F);
            const float distance =
                sqrtf((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy)) - radius;
            nearest[i] = MIN(nearest[i], distance);
        }
    }
    for (int y = 0; y < leaf.height; y++)
        for (int x = 0; x < leaf.width; x++)
            *get_distance(grid, leaf.x + x, leaf.y + y) =
                MAX(nearest[y * LEAF_PX + x], (float)grid->min_distance);
}

// Moves the candidates that can be the nearest to a pixel of `block` to the front, and recurses
// with only those. The cost therefore follows the pixel count, not the pixel-segment pairs.
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the block size.
static void fill_block(const distance_grid *grid, qh_rect block, candidate *candidates,
                       size_t candidate_count)
{
    const qh_point center = {block.x + block.width / 2.0, block.y + block.height / 2.0};
    const double radius =
        sqrt((block.width - 1.0) * (block.width - 1) + (block.height - 1.0) * (block.height - 1)) /
        2;
    double nearest = INFINITY;
    for (size_t i = 0; i < candidate_count; i++) {
        candidates[i].distance = qh_compute_segment_distance(candidates[i].segment, center);
        nearest = candidates[i].distance < nearest ? candidates[i].distance : nearest;
    }
    if (radius == 0 || nearest - radius >= grid->max_distance ||
        nearest + radius <= grid->min_distance) {
        for (int y = block.y; y < block.y + block.height; y++)
            for (int x = block.x; x < block.x + block.width; x++)
                *get_distance(grid, x, y) =
                    (float)qh_clamp(nearest, grid->min_distance, grid->max_distance);
        return;
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < candidate_count; i++) {
        const candidate current = candidates[i];
        if (current.distance <= MIN(nearest + radius, grid->max_distance) + radius) {
            candidates[i] = candidates[kept_count];
            candidates[kept_count++] = current;
        }
    }
    if (block.width <= LEAF_PX && block.height <= LEAF_PX) {
        fill_leaf(grid, block, candidates, kept_count);
        return;
    }
    const int width = roundup((block.width + 1) / 2, LEAF_PX);
    const int height = roundup((block.height + 1) / 2, LEAF_PX);
    for (int y = 0; y < block.height; y += height)
        for (int x = 0; x < block.width; x += width)
            fill_block(grid,
                       (qh_rect){block.x + x, block.y + y, MIN(width, block.width - x),
                                 MIN(height, block.height - y)},
                       candidates, kept_count);
}

float *qh_compute_distances(const qh_polygon *polygon, qh_rect rect, double min_distance,
                            double max_distance)
{
    const distance_grid grid = {rect, min_distance, max_distance,
                                qh_alloc(qh_rect_get_area(rect), sizeof(float))};
    candidate *candidates = qh_alloc(polygon->count, sizeof *candidates);
    for (size_t i = 0; i < polygon->count; i++)
        candidates[i].segment = &polygon->items[i];
    fill_block(&grid, rect, candidates, polygon->count);
    free(candidates);
    return grid.distances;
}
