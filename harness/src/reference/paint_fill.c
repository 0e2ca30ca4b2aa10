#include "reference/paint_fill.h"

#include "support/memory.h"

#include <hb-ot.h>
#include <math.h>
#include <stdlib.h>

static constexpr double ONE = 0x4000; ///< 1.0 as an F2DOT14.

enum { SOLID = 2, LINEAR = 4, RADIAL = 6, SWEEP = 8 };
enum { EXTEND_REPEAT = 1, EXTEND_REFLECT = 2 };

typedef struct gradient_stop {
    double position;
    double channels[4]; ///< Blue, green, red and alpha, in 0..255 and not premultiplied.
} gradient_stop;

static gradient_stop make_stop(const qh_paint_table *table, size_t palette_index, double alpha,
                               qp_color foreground)
{
    hb_color_t color = 0;
    hb_ot_color_palette_get_colors(hb_font_get_face(table->font), 0, (unsigned)palette_index,
                                   &(unsigned){1}, &color);
    gradient_stop stop = {.channels = {foreground.b, foreground.g, foreground.r, UINT8_MAX}};
    for (int i = 0; palette_index != UINT16_MAX && i < 4; i++)
        stop.channels[i] = color >> (24 - 8 * i) & UINT8_MAX;
    stop.channels[3] *= fmin(fmax(alpha / ONE, 0), 1);
    return stop;
}

// Reads the `count` stops of the ColorLine at `line`, in a stable order of position.
static void read_stops(const qh_paint_table *table, size_t line, bool is_variable,
                       qp_color foreground, gradient_stop *stops, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t record = line + 3 + i * (is_variable ? 10 : 6);
        double values[2];
        for (size_t j = 0; j < 2; j++)
            values[j] = qh_paint_table_read_signed(table, record + 4 * j, 2) +
                        (is_variable ? qh_paint_table_get_delta(table, record + 6, j) : 0);
        size_t index = i;
        for (; index > 0 && stops[index - 1].position > values[0] / ONE; index--)
            stops[index] = stops[index - 1];
        stops[index] = make_stop(table, qh_paint_table_read_integer(table, record + 2, 2),
                                 values[1], foreground);
        stops[index].position = values[0] / ONE;
    }
}

static uint32_t compute_color(const gradient_stop *stops, size_t count, size_t extend, double t)
{
    const double start = stops[0].position, length = stops[count - 1].position - start;
    if (count > 1 && extend == EXTEND_REPEAT)
        t -= length * floor((t - start) / length);
    if (count > 1 && extend == EXTEND_REFLECT)
        t = start + fabs(remainder(t - start, 2 * length));
    if (isnan(t))
        return 0;
    size_t next = 0;
    while (next < count && stops[next].position <= t)
        next++;
    const gradient_stop *a = &stops[next ? next - 1 : 0], *b = &stops[next - (next == count)];
    const double weight = a == b ? 0 : (t - a->position) / (b->position - a->position);
    const double alpha = a->channels[3] * (1 - weight) + b->channels[3] * weight;
    uint32_t color = (uint32_t)lround(alpha) << 24;
    for (int i = 0; i < 3; i++)
        color |= (uint32_t)lround((a->channels[i] * (1 - weight) + b->channels[i] * weight) *
                                  alpha / UINT8_MAX)
                 << 8 * i;
    return color;
}

// Returns the position on the color line of (`x`, `y`), which is relative to the first point of the
// gradient `values`, or NaN where nothing is painted.
static double compute_position(size_t format, const double values[6], double x, double y)
{
    if (format == LINEAR) {
        const double normal_x = values[5] - values[1], normal_y = values[0] - values[4];
        const double end = (values[2] - values[0]) * normal_x + (values[3] - values[1]) * normal_y;
        return end == 0 ? NAN : (x * normal_x + y * normal_y) / end;
    }
    if (format == SWEEP) {
        const double half_turns = atan2(y, x) / acos(-1);
        return (half_turns + (half_turns < 0 ? 1 : -1) - values[2] / ONE) /
               ((values[3] - values[2]) / ONE);
    }
    const double dx = values[3] - values[0], dy = values[4] - values[1], dr = values[5] - values[2];
    const double a = dx * dx + dy * dy - dr * dr, b = -2 * (x * dx + y * dy + values[2] * dr);
    const double c = x * x + y * y - values[2] * values[2];
    double best = NAN;
    for (int sign = -1; sign <= 1; sign += 2) {
        const double t = a == 0 ? -c / b : (sign * sqrt(b * b - 4 * a * c) - b) / (2 * a);
        if (isfinite(t) && values[2] + t * dr >= 0)
            best = fmax(best, t);
    }
    return best;
}

void qh_paint_fill_image(const qh_paint_table *table, size_t offset,
                         const pixman_f_transform_t *transform, qp_color foreground,
                         pixman_image_t *image)
{
    const bool is_variable = qh_paint_table_read_integer(table, offset, 1) % 2;
    const size_t format = qh_paint_table_read_integer(table, offset, 1) - is_variable;
    const int width = pixman_image_get_width(image), height = pixman_image_get_height(image);
    uint32_t *pixel = pixman_image_get_data(image);
    double values[6] = {};
    if (format == SOLID) {
        qh_paint_table_read_values(table, offset + 3, 1, 2, is_variable, values);
        const gradient_stop stop = make_stop(
            table, qh_paint_table_read_integer(table, offset + 1, 2), values[0], foreground);
        pixman_fill(pixel, width, 32, 0, 0, width, height, compute_color(&stop, 1, 0, 0));
        return;
    }
    const size_t line = qh_paint_table_follow_offset(table, offset, offset + 1, 3);
    const size_t extend = qh_paint_table_read_integer(table, line, 1);
    const size_t count = qh_paint_table_read_integer(table, line + 1, 2);
    pixman_f_transform_t inverse;
    if (count == 0 || !pixman_f_transform_invert(&inverse, transform))
        return;
    qh_paint_table_read_values(table, offset + 4, format == SWEEP ? 4 : 6, 2, is_variable, values);
    for (size_t i = 2; format == RADIAL && i < 6; i += 3) // The radii are unsigned.
        values[i] += qh_paint_table_read_signed(table, offset + 4 + 2 * i, 2) < 0 ? 0x10000 : 0;
    gradient_stop *stops = qh_alloc(count, sizeof *stops);
    read_stops(table, line, is_variable, foreground, stops, count);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixman_f_vector_t point = {{x + 0.5, y + 0.5, 1}};
            pixman_f_transform_point_3d(&inverse, &point);
            *pixel++ = compute_color(
                stops, count, extend,
                compute_position(format, values, point.v[0] - values[0], point.v[1] - values[1]));
        }
    }
    free(stops);
}
