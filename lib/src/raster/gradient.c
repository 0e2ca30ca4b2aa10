#include "raster/gradient.h"

#include <stdlib.h>

static constexpr double RADIANS_PER_TURN = 6.28318530717958647692;
static constexpr int BATCH_PIXELS = 64;

typedef struct color_stop {
    double position;
    size_t index;           ///< The order in the font, which decides between equal positions.
    float red, green, blue; ///< These are in 0..255, and are not premultiplied.
    float alpha;            ///< This is in 0..1.
} color_stop;

typedef struct color_line {
    color_stop *stops; ///< The stops are sorted by position.
    size_t stop_count;
    qp_colr_extend extend;
} color_line;

static color_stop resolve_stop(const qp_opentype_face *face, const qp_colr_paint *paint,
                               size_t index, qp_color foreground)
{
    const qp_colr_stop stop = qp_colr_read_stop(&face->colr, paint, index);
    hb_color_t color = HB_COLOR(foreground.b, foreground.g, foreground.r, UINT8_MAX);
    if (stop.palette_index != QP_FOREGROUND_INDEX) {
        color = 0; // An index outside the palette is transparent.
        hb_ot_color_palette_get_colors(hb_font_get_face(face->hb_font), 0, stop.palette_index,
                                       &(unsigned){1}, &color);
    }
    return (color_stop){stop.position,
                        index,
                        (float)hb_color_get_red(color),
                        (float)hb_color_get_green(color),
                        (float)hb_color_get_blue(color),
                        (float)(stop.alpha * hb_color_get_alpha(color) / UINT8_MAX)};
}

static int compare_stops(const void *first, const void *second)
{
    const color_stop *a = first, *b = second;
    return a->position != b->position ? (a->position < b->position ? -1 : 1)
                                      : (a->index > b->index) - (a->index < b->index);
}

/// Interpolates sRGB values with straight alpha, as SVG does, and premultiplies the result.
static QP_INLINE uint32_t interpolate_stops(const color_stop *a, const color_stop *b, float t)
{
    const float alpha = a->alpha + (b->alpha - a->alpha) * t;
    return (uint32_t)(alpha * UINT8_MAX + 0.5F) << 24 |
           (uint32_t)((a->red + (b->red - a->red) * t) * alpha + 0.5F) << 16 |
           (uint32_t)((a->green + (b->green - a->green) * t) * alpha + 0.5F) << 8 |
           (uint32_t)((a->blue + (b->blue - a->blue) * t) * alpha + 0.5F);
}

/// Returns the color at `position`, which is transparent for NaN.
static QP_INLINE uint32_t sample_color_line(const color_line *line, double position)
{
    const color_stop *first = line->stops, *last = first + line->stop_count - 1;
    if (line->extend != QP_COLR_EXTEND_PAD && first != last) {
        const double length = last->position - first->position;
        const double periods = (position - first->position) / length;
        const double fraction = line->extend == QP_COLR_EXTEND_REPEAT
                                    ? periods - floor(periods)
                                    : fabs(periods - 2 * floor(periods / 2 + 0.5));
        position = first->position + fraction * length;
    }
    if (isnan(position))
        return 0;
    if (position < first->position)
        return interpolate_stops(first, first, 0);
    if (position >= last->position)
        return interpolate_stops(last, last, 0);
    while (last - first > 1) {
        const color_stop *middle = first + (last - first) / 2;
        *(position < middle->position ? &last : &first) = middle;
    }
    return interpolate_stops(
        first, last, (float)((position - first->position) / (last->position - first->position)));
}

/// Lines of equal color are parallel to the line from point 0 to point 2.
static QP_INLINE double locate_in_linear(const double geometry[6], double x, double y)
{
    const double dx = geometry[4] - geometry[0], dy = geometry[5] - geometry[1];
    const double length = (geometry[2] - geometry[0]) * dy - (geometry[3] - geometry[1]) * dx;
    return length != 0 ? (x * dy - y * dx) / length : NAN;
}

/// Returns the largest t at which the interpolated circle has a radius of at least 0 and passes
/// through the point.
static QP_INLINE double locate_in_radial(const double geometry[6], double x, double y)
{
    const double dx = geometry[3] - geometry[0], dy = geometry[4] - geometry[1];
    const double radius = geometry[2], growth = geometry[5] - radius;
    const double a = dx * dx + dy * dy - growth * growth, b = x * dx + y * dy + radius * growth;
    const double c = x * x + y * y - radius * radius;
    if (a == 0)
        return b != 0 && radius + c / (2 * b) * growth >= 0 ? c / (2 * b) : NAN;
    // A negative discriminant makes both roots NaN.
    const double root = copysign(sqrt(b * b - a * c), a);
    const double larger = (b + root) / a, smaller = (b - root) / a;
    const double fallback = radius + smaller * growth >= 0 ? smaller : NAN;
    return radius + larger * growth >= 0 ? larger : fallback;
}

static QP_INLINE double locate_in_sweep(const double geometry[6], double x, double y)
{
    const double turns = atan2(y, x) / RADIANS_PER_TURN;
    return (turns - floor(turns) - geometry[2]) / (geometry[3] - geometry[2]);
}

/// Maps a point, relative to the gradient's first point, to its position on the color line. The
/// result is NaN where the gradient paints nothing.
typedef double point_locator(const double geometry[6], double x, double y);

static QP_INLINE void locate_pixels(point_locator *locate_point, const double *restrict geometry,
                                    qp_affine inverse, qp_irect row, double *restrict positions)
{
    for (int i = 0; i < row.width; i++) {
        const qp_dvec2 point = qp_affine_apply(inverse, row.x + i + 0.5, row.y + 0.5);
        positions[i] = locate_point(geometry, point.x, point.y);
    }
}

QP_VECTORIZED static void qp_fill_gradient_pixels(const qp_colr_paint *paint, color_line line,
                                                  qp_affine transform, qp_ibox box,
                                                  uint32_t *pixels)
{
    qp_affine inverse = qp_affine_invert(transform);
    inverse.dx -= paint->geometry[0];
    inverse.dy -= paint->geometry[1];
    // The positions of a batch are computed in a loop of their own, which vectorizes.
    double positions[BATCH_PIXELS];
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += BATCH_PIXELS) {
            const qp_irect row = {x, y, qp_min(box.right - x, BATCH_PIXELS), 1};
            if (paint->kind == QP_COLR_LINEAR)
                locate_pixels(locate_in_linear, paint->geometry, inverse, row, positions);
            else if (paint->kind == QP_COLR_RADIAL)
                locate_pixels(locate_in_radial, paint->geometry, inverse, row, positions);
            else
                locate_pixels(locate_in_sweep, paint->geometry, inverse, row, positions);
            for (int i = 0; i < row.width; i++)
                *pixels++ = sample_color_line(&line, positions[i]);
        }
    }
}

qp_status qp_fill_gradient(const qp_opentype_face *face, const qp_colr_paint *paint,
                           qp_affine transform, qp_color foreground, qp_ibox box, uint32_t *pixels)
{
    if (paint->kind == QP_COLR_SOLID) {
        const color_stop stop = resolve_stop(face, paint, 0, foreground);
        const uint32_t color = interpolate_stops(&stop, &stop, 0);
        for (int i = 0, count = (box.right - box.left) * (box.bottom - box.top); i < count; i++)
            pixels[i] = color;
        return QP_OK;
    }
    color_line line = {.stop_count = paint->stops.count, .extend = paint->stops.extend};
    if (line.stop_count == 0)
        return QP_OK;
    line.stops = qp_alloc(face->font.ctx, line.stop_count * sizeof *line.stops);
    if (!line.stops)
        return QP_ERR_NO_MEMORY;
    for (size_t i = 0; i < line.stop_count; i++)
        line.stops[i] = resolve_stop(face, paint, i, foreground);
    qsort(line.stops, line.stop_count, sizeof *line.stops, compare_stops);
    qp_fill_gradient_pixels(paint, line, transform, box, pixels);
    qp_free(face->font.ctx, line.stops);
    return QP_OK;
}
