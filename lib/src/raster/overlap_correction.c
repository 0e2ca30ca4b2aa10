#include "raster/overlap_correction.h"

#include "raster/outline.h"
#include "raster/overlap_filter.h"

#include <string.h>

/// The unit of the curves. At this scale their tolerances, which are meant for ems, suit pixels.
static constexpr int UNIT_PX = 16;
static constexpr float FLATTENING_TOLERANCE_PX = 1.0F / 256;
static constexpr float FADE_LEVELS = 32;
static constexpr int STRIP_ROWS = 128; ///< Large glyphs are processed in strips to bound memory.

/// How the two measures of coverage change from the previous pixel of a row to this one.
typedef struct coverage_step {
    float summed; ///< The signed sum over all contours, which FreeType computes.
    float filled; ///< The area that is ink under the nonzero rule.
} coverage_step;

typedef struct coverage_strip {
    coverage_step *steps;
    int width, height;
    qp_vec2 origin; ///< The position of the top left corner, in pixels, y down.
} coverage_strip;

/// Returns the integral of clamp(x, 0, 1) from 0 to `x`.
static QP_INLINE double integrate_ramp(double x)
{
    return x <= 0 ? 0 : x < 1 ? x * x / 2 : x - 0.5;
}

/// Adds the area to the right of a line that spans `height` of one row, from `x0` to `x1`.
static QP_INLINE void add_row_segment(coverage_step *row, int width, const qp_edge *edge, float x0,
                                      float x1, float height)
{
    const double min_x = x0 < x1 ? x0 : x1, max_x = x0 < x1 ? x1 : x0;
    float previous_area = 0;
    for (int x = qp_max((int)min_x, 0); x < width && previous_area < height; x++) {
        const double near = x + 1 - max_x, far = x + 1 - min_x;
        const double fraction = near >= 1               ? 1
                                : near >= 0 && far <= 1 ? (near + far) / 2
                                : far <= 0
                                    ? 0
                                    : (integrate_ramp(far) - integrate_ramp(near)) / (far - near);
        const float area = height * (float)fraction;
        row[x].summed += (area - previous_area) * (float)edge->direction;
        row[x].filled += (area - previous_area) * (float)edge->ink_side;
        previous_area = area;
    }
}

static QP_INLINE void add_line(const coverage_strip *strip, const qp_edge *edge, qp_vec2 from,
                               qp_vec2 to)
{
    if (to.y <= from.y)
        return;
    const float slope = (to.x - from.x) / (to.y - from.y);
    for (int y = qp_max((int)from.y, 0); y < strip->height && (float)y < to.y; y++) {
        const float top = from.y > (float)y ? from.y : (float)y;
        const float bottom = to.y < (float)(y + 1) ? to.y : (float)(y + 1);
        add_row_segment(strip->steps + (ptrdiff_t)y * strip->width, strip->width, edge,
                        from.x + (top - from.y) * slope, from.x + (bottom - from.y) * slope,
                        bottom - top);
    }
}

static qp_vec2 convert_to_strip(const coverage_strip *strip, qp_vec2 point)
{
    return (qp_vec2){point.x * UNIT_PX - strip->origin.x, point.y * UNIT_PX - strip->origin.y};
}

static void add_edge(const coverage_strip *strip, const qp_edge *edge)
{
    const qp_curve curve = {convert_to_strip(strip, edge->curve.from),
                            convert_to_strip(strip, edge->curve.control),
                            convert_to_strip(strip, edge->curve.to)};
    if (curve.to.y <= 0 || curve.from.y >= (float)strip->height)
        return;
    const float deviation = (fabsf(curve.from.x - 2 * curve.control.x + curve.to.x) +
                             fabsf(curve.from.y - 2 * curve.control.y + curve.to.y)) /
                            4;
    const int line_count = (int)sqrtf(deviation / FLATTENING_TOLERANCE_PX) + 1;
    qp_vec2 from = curve.from;
    for (int i = 1; i <= line_count; i++) {
        const qp_vec2 to =
            i < line_count ? qp_curve_evaluate(curve, (float)i / (float)line_count) : curve.to;
        add_line(strip, edge, from, to);
        from = to;
    }
}

/// FreeType's scale is 256 for a full pixel, saturated at 255.
static QP_INLINE float convert_to_level(float coverage)
{
    const float level = fabsf(coverage) * 256;
    return level < UINT8_MAX ? level : UINT8_MAX;
}

static void correct_row(const coverage_step *steps, int width, uint8_t *texels)
{
    coverage_step total = {};
    for (int x = 0; x < width; x++) {
        total = (coverage_step){total.summed + steps[x].summed, total.filled + steps[x].filled};
        const float filled = convert_to_level(total.filled),
                    summed = convert_to_level(total.summed);
        // FreeType's coarse flattening is kept where nothing overlaps. Elsewhere it fades out,
        // because it too was summed over the contours.
        const float weight = 1 - fabsf(filled - summed) / FADE_LEVELS;
        const float level = filled + ((float)texels[x] - summed) * (weight > 0 ? weight : 0);
        texels[x] = (uint8_t)qp_min(qp_max((int)(level + 0.5F), 0), UINT8_MAX);
    }
}

qp_status qp_correct_overlap_edges(qp_context *ctx, const qp_edge_list *edges,
                                   const FT_Bitmap *bitmap, qp_vec2 origin)
{
    if (edges->count == 0)
        return QP_OK;
    const int width = (int)bitmap->width, height = (int)bitmap->rows;
    const size_t strip_bytes =
        (size_t)width * (size_t)qp_min(height, STRIP_ROWS) * sizeof(coverage_step);
    coverage_step *steps = qp_realloc(ctx, nullptr, strip_bytes);
    if (!steps)
        return QP_ERR_NO_MEMORY;
    for (int first_row = 0; first_row < height; first_row += STRIP_ROWS) {
        const coverage_strip strip = {memset(steps, 0, strip_bytes),
                                      width,
                                      qp_min(height - first_row, STRIP_ROWS),
                                      {origin.x, origin.y + (float)first_row}};
        for (size_t i = 0; i < edges->count; i++)
            add_edge(&strip, &edges->items[i]);
        for (ptrdiff_t y = 0; y < strip.height; y++)
            correct_row(steps + y * width, width, bitmap->buffer + (first_row + y) * bitmap->pitch);
    }
    qp_free(ctx, steps);
    return QP_OK;
}

qp_status qp_find_overlap_edges(qp_context *ctx, FT_Outline *outline, qp_edge_list *edges)
{
    if (!qp_outline_may_overlap(outline))
        return QP_OK;
    qp_outline curves = {};
    qp_status status = qp_outline_import_freetype(ctx, outline, UNIT_PX, &curves);
    if (status == QP_OK)
        status = qp_outline_find_edges(ctx, &curves, edges);
    qp_free(ctx, curves.items);
    return status;
}

qp_status qp_correct_overlaps(qp_context *ctx, FT_Outline *outline, const FT_Bitmap *bitmap,
                              qp_vec2 origin)
{
    qp_edge_list edges = {};
    qp_status status = qp_find_overlap_edges(ctx, outline, &edges);
    if (status == QP_OK)
        status = qp_correct_overlap_edges(ctx, &edges, bitmap, origin);
    qp_free(ctx, edges.items);
    return status;
}
