// Converts a decoration to the rectangles that draw it on a grid of pixels.
#include "layout/box_drawing.h"

#include <assert.h>
#include <math.h>
#include <quadproof/layout.h>
#include <string.h>

/// Two texts compute their common edge with different rounding errors. This bias moves the rounding
/// threshold away from half a pixel, where many cell sizes put an edge.
static constexpr double ROUNDING_BIAS_PX = 0.004;

static double round_edge(double position_px)
{
    return floor(position_px + 0.5 + ROUNDING_BIAS_PX);
}

/// The lengths are in pixels of the grid.
static bool emit_rect(const qp_decoration_raster_desc *desc, double left, double top, double width,
                      double height, uint8_t coverage)
{
    const double scale = desc->scale;
    qp_color color = desc->color;
    color.a = (uint8_t)((color.a * coverage + UINT8_MAX / 2) / UINT8_MAX);
    return width <= 0 || color.a == 0 ||
           desc->fill_rect(desc->user_data,
                           (qp_rect){(float)(left / scale), (float)(top / scale),
                                     (float)(width / scale), (float)(height / scale)},
                           color);
}

/// Emits a rectangle for each run of equal `coverages`, which has an entry for each of `columns`.
static bool emit_band(const qp_decoration_raster_desc *desc, const qp_grid_axis *columns,
                      const uint8_t *coverages, double left, double top, double height)
{
    for (int start = 0, end = 0; height > 0 && start < columns->count; start = end) {
        while (end < columns->count && coverages[end] == coverages[start])
            end++;
        if (!emit_rect(desc, left + columns->edges[start], top,
                       columns->edges[end] - columns->edges[start], height, coverages[start]))
            return false;
    }
    return true;
}

/// Emits `drawing` with its cell at (`left`, `top`). Consecutive equal rows form one band.
static bool emit_box_drawing(const qp_decoration_raster_desc *desc, const qp_box_drawing *drawing,
                             double left, double top)
{
    const qp_grid_axis *columns = &drawing->columns, *rows = &drawing->rows;
    uint8_t band[QP_MAX_GRID_DIVISIONS] = {}, coverages[QP_MAX_GRID_DIVISIONS];
    double band_top = 0;
    for (int row = 0; row < rows->count; row++) {
        if (rows->edges[row] == rows->edges[row + 1])
            continue;
        qp_box_drawing_compute_row(drawing, row, coverages);
        if (memcmp(band, coverages, (size_t)columns->count) == 0)
            continue;
        if (!emit_band(desc, columns, band, left, top + band_top, rows->edges[row] - band_top))
            return false;
        memcpy(band, coverages, (size_t)columns->count);
        band_top = rows->edges[row];
    }
    return emit_band(desc, columns, band, left, top + band_top, drawing->height_px - band_top);
}

bool qp_decoration_rasterize(const qp_decoration *decoration, const qp_decoration_raster_desc *desc)
{
    assert(decoration && desc && desc->fill_rect);
    const qp_rect rect = decoration->rect;
    const bool is_box_drawing = qp_is_box_drawing(decoration->code_point);
    if (!is_box_drawing && !decoration->background)
        return desc->fill_rect(desc->user_data, rect, desc->color);

    const double scale = desc->scale;
    const double left = round_edge(rect.x * scale + desc->offset_x_px);
    const double top = round_edge(rect.y * scale + desc->offset_y_px);
    const double width =
        round_edge(((double)rect.x + rect.width) * scale + desc->offset_x_px) - left;
    const double height =
        round_edge(((double)rect.y + rect.height) * scale + desc->offset_y_px) - top;
    if (!(width > 0 && height > 0 && isfinite(width * height)))
        return true;
    if (!is_box_drawing)
        return emit_rect(desc, left, top, width, height, UINT8_MAX);

    qp_box_drawing drawing; // An initializer would also clear the two large arrays.
    drawing.code_point = decoration->code_point;
    drawing.width_px = width;
    drawing.height_px = height;
    drawing.stroke_px = fmax(round_edge(decoration->stroke_px * scale), 1);
    qp_box_drawing_divide_cell(&drawing);
    return emit_box_drawing(desc, &drawing, left, top);
}
