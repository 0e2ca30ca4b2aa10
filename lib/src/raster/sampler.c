#include "raster/sampler.h"
#include "raster/affine_sampler.h"

#include <string.h>

/// The bias of nearest.frag, which resolves a pixel on the boundary of two texels.
static constexpr float NEAREST_BIAS = 1.0F / 256;
static constexpr float MIN_PIXEL_SIZE_STEPS = 1e-3F;

static QP_INLINE float clamp_float(float value, float min, float max)
{
    return value > min ? (value < max ? value : max) : min;
}

static QP_INLINE float interpolate_linearly(float a, float b, float t)
{
    return a + (b - a) * t;
}

static QP_INLINE uint8_t convert_to_level(float coverage)
{
    return (uint8_t)(coverage * UINT8_MAX + 0.5F);
}

static QP_INLINE double evaluate_row(const double coefficients[3], double x, double y)
{
    return coefficients[0] * x + coefficients[1] * y + coefficients[2];
}

/// Returns the texel at (`x`, `y`), which is transparent outside `image`.
static QP_INLINE const uint8_t *fetch_texel(const qp_bitmap *image, int x, int y)
{
    static const uint8_t TRANSPARENT[QP_TEXEL_RGBA] = {};
    return (unsigned)x < (unsigned)image->width && (unsigned)y < (unsigned)image->height
               ? qp_bitmap_get_row(image, y) + (ptrdiff_t)x * image->format
               : TRANSPARENT;
}

/// The four texels around a point, row by row, and the weights of the right and the lower ones.
typedef struct texel_footprint {
    const uint8_t *texels[4];
    qp_vec2 weight;
} texel_footprint;

static QP_INLINE texel_footprint fetch_footprint(const qp_bitmap *image, qp_vec2 point)
{
    // The offset makes the coordinates positive, so that the conversions round down.
    const int x = (int)(point.x + 1.5F) - 2, y = (int)(point.y + 1.5F) - 2;
    return (texel_footprint){{fetch_texel(image, x, y), fetch_texel(image, x + 1, y),
                              fetch_texel(image, x, y + 1), fetch_texel(image, x + 1, y + 1)},
                             {point.x - 0.5F - (float)x, point.y - 0.5F - (float)y}};
}

static QP_INLINE float interpolate_bilinearly(const float values[4], qp_vec2 weight)
{
    return interpolate_linearly(interpolate_linearly(values[0], values[1], weight.x),
                                interpolate_linearly(values[2], values[3], weight.x), weight.y);
}

static QP_INLINE void sample_bilinear(const qp_bitmap *image, qp_vec2 point, uint8_t *out)
{
    const texel_footprint footprint = fetch_footprint(image, point);
    const uint8_t *const *texels = footprint.texels;
    for (size_t i = 0; i < image->format; i++) {
        const float values[4] = {texels[0][i], texels[1][i], texels[2][i], texels[3][i]};
        out[i] = (uint8_t)(interpolate_bilinearly(values, footprint.weight) + 0.5F);
    }
}

/// Returns the texel that is nearest to `coordinate`, on an axis whose quad ends at `max`.
static QP_INLINE int find_nearest_texel(float coordinate, float max)
{
    return (int)fminf(coordinate + NEAREST_BIAS, ceilf(max) - 1);
}

static QP_INLINE void sample_nearest(const qp_sampler *sampler, qp_vec2 point, uint8_t *out)
{
    const int x = find_nearest_texel(point.x, sampler->quad.right);
    const int y = find_nearest_texel(point.y, sampler->quad.bottom);
    memcpy(out, fetch_texel(&sampler->image, x, y), sampler->image.format);
}

static QP_INLINE float sample_solid(qp_fbox quad, qp_vec2 point)
{
    return clamp_float(fminf(point.x - quad.left, quad.right - point.x), 0, 1) *
           clamp_float(fminf(point.y - quad.top, quad.bottom - point.y), 0, 1);
}

/// `pixel_size` is the size of a pixel in texels, along each axis of the image.
static QP_INLINE float sample_distance(const qp_sampler *sampler, qp_vec2 point, qp_vec2 pixel_size)
{
    const texel_footprint footprint = fetch_footprint(&sampler->image, point);
    float distances[4];
    for (int i = 0; i < 4; i++) {
        const float encoded = (float)*footprint.texels[i] * (2.0F / UINT8_MAX) - 1;
        distances[i] = (float)QP_FIELD_SPREAD * encoded * fabsf(encoded);
    }
    const float distance = interpolate_bilinearly(distances, footprint.weight) + sampler->edge.grow;
    const float width = sqrtf((pixel_size.x * pixel_size.x + pixel_size.y * pixel_size.y) / 2) +
                        2 * sampler->edge.blur;
    const float t = clamp_float(0.5F + distance / width, 0, 1);
    return sampler->edge.blur > 0 ? t * t * (3 - 2 * t) : t;
}

static QP_INLINE qp_vec2 read_table_entry(const qp_bitmap *table, int index)
{
    const uint8_t *bytes =
        fetch_texel(table, index % QP_CURVE_TABLE_WIDTH, index / QP_CURVE_TABLE_WIDTH);
    return (qp_vec2){(float)(bytes[0] << 8 | bytes[1]), (float)(bytes[2] << 8 | bytes[3])};
}

/// One monotonic coordinate of a quadratic curve.
typedef struct quadratic {
    float from, control, to;
} quadratic;

static QP_INLINE float evaluate_quadratic(quadratic q, float t)
{
    return interpolate_linearly(interpolate_linearly(q.from, q.control, t),
                                interpolate_linearly(q.control, q.to, t), t);
}

/// Returns the parameter at which `q` is nearest to `target`.
static QP_INLINE float solve_quadratic(quadratic q, float target)
{
    const float a = q.from - 2 * q.control + q.to, b = q.from - q.control;
    const float c = q.from - (q.from < q.to ? clamp_float(target, q.from, q.to)
                                            : clamp_float(target, q.to, q.from));
    const float divisor = fabsf(b) + sqrtf(clamp_float(b * b - a * c, 0, INFINITY));
    return clamp_float(fabsf(c) / clamp_float(divisor, 1e-20F, INFINITY), 0, 1);
}

/// Integrates clamp(x, 0, 1) dy along a curve, for y from `top` to `bottom`. See curves.frag.
static float compute_swept_area(quadratic x, quadratic y, float top, float bottom)
{
    if (x.from >= 1 && x.to >= 1)
        return clamp_float(y.to, top, bottom) - clamp_float(y.from, top, bottom);
    const bool is_downward = y.from < y.to, is_rightward = x.from < x.to;
    float t[4], xs[4], ys[4];
    t[0] = solve_quadratic(y, is_downward ? top : bottom);
    t[3] = solve_quadratic(y, is_downward ? bottom : top);
    t[1] = clamp_float(solve_quadratic(x, is_rightward ? 0 : 1), t[0], t[3]);
    t[2] = clamp_float(solve_quadratic(x, is_rightward ? 1 : 0), t[0], t[3]);
    for (int i = 0; i < 4; i++) {
        xs[i] = clamp_float(evaluate_quadratic(x, t[i]), 0, 1);
        ys[i] = evaluate_quadratic(y, t[i]);
    }
    const float dt = t[2] - t[1];
    const float cross_product =
        (x.control - x.from) * (y.to - y.control) - (y.control - y.from) * (x.to - x.control);
    return xs[0] * (ys[1] - ys[0]) + (xs[1] + xs[2]) / 2 * (ys[2] - ys[1]) +
           cross_product * dt * dt * dt / 3 + xs[3] * (ys[3] - ys[2]);
}

static float sample_curves(const qp_bitmap *table, qp_vec2 point, qp_vec2 pixel_size)
{
    const qp_vec2 header = read_table_entry(table, 0);
    const float band_count = header.x, band_height = header.y, steps = read_table_entry(table, 1).x;
    const float width = clamp_float(pixel_size.x * steps, MIN_PIXEL_SIZE_STEPS, INFINITY);
    const float height = clamp_float(pixel_size.y * steps, MIN_PIXEL_SIZE_STEPS, INFINITY);
    const float left = point.x * steps - width / 2, top = point.y * steps - height / 2;
    const float x_scale = 1 / width, y_scale = 1 / height;
    const int last_band = (int)clamp_float((top + height) / band_height, 0, band_count - 1);
    float area = 0;
    for (int band = (int)clamp_float(top / band_height, 0, band_count); band <= last_band; band++) {
        const float band_top = clamp_float(((float)band * band_height - top) * y_scale, 0, 1);
        const float band_bottom =
            clamp_float(((float)(band + 1) * band_height - top) * y_scale, 0, 1);
        const qp_vec2 entry_range = read_table_entry(table, 2 + band);
        for (int i = (int)entry_range.x; i < (int)entry_range.y; i += 3) {
            const qp_vec2 from = read_table_entry(table, i), to = read_table_entry(table, i + 1);
            if (from.x <= left && to.x <= left)
                break;
            const qp_vec2 control = read_table_entry(table, i + 2);
            area += compute_swept_area(
                (quadratic){(from.x - left) * x_scale, (control.x - left) * x_scale,
                            (to.x - left) * x_scale},
                (quadratic){(from.y - top) * y_scale, (control.y - top) * y_scale,
                            (to.y - top) * y_scale},
                band_top, band_bottom);
        }
    }
    return clamp_float(fabsf(area), 0, 1);
}

/// Returns the length of the gradient of a texel coordinate that has `value` at the pixel.
static QP_INLINE float compute_gradient_length(const double coordinate[3], const double w[3],
                                               double value, double inverse_w)
{
    const double dx = coordinate[0] - value * w[0], dy = coordinate[1] - value * w[1];
    return (float)(sqrt(dx * dx + dy * dy) * inverse_w);
}

/// Samples the pixel whose center is (`x`, `y`), and leaves `out` unchanged if that is outside the
/// quad. This path supports every sampler and map.
static QP_INLINE void sample_pixel(const qp_sampler *sampler, const qp_texel_map *map, double x,
                                   double y, uint8_t *out)
{
    const qp_fbox quad = sampler->quad;
    const double inverse_w = 1 / evaluate_row(map->w, x, y);
    const double u = evaluate_row(map->u, x, y) * inverse_w;
    const double v = evaluate_row(map->v, x, y) * inverse_w;
    // A point behind the eye has a negative w, and NaN fails every comparison.
    if (!(inverse_w > 0 && u >= quad.left && u <= quad.right && v >= quad.top && v <= quad.bottom))
        return;
    const qp_vec2 point = {(float)u, (float)v};
    if (!sampler->image.texels) {
        *out = sampler->sampling == QP_SAMPLING_NEAREST
                   ? UINT8_MAX
                   : convert_to_level(sample_solid(quad, point));
    } else if (sampler->sampling == QP_SAMPLING_BILINEAR) {
        sample_bilinear(&sampler->image, point, out);
    } else if (sampler->sampling < QP_SAMPLING_DISTANCE) {
        sample_nearest(sampler, point, out);
    } else {
        const qp_vec2 pixel_size = {compute_gradient_length(map->u, map->w, u, inverse_w),
                                    compute_gradient_length(map->v, map->w, v, inverse_w)};
        *out = convert_to_level(sampler->sampling == QP_SAMPLING_DISTANCE
                                    ? sample_distance(sampler, point, pixel_size)
                                    : sample_curves(&sampler->image, point, pixel_size));
    }
}

/// Returns the nearest of `texel_count` texels, or the border's -1 outside `min`..`max`. A pixel
/// whose center is on an edge stays inside despite rounding.
static int find_texel_or_border(double coordinate, float min, float max, int texel_count)
{
    constexpr double EDGE_TOLERANCE = 1e-4;
    if (!(coordinate > min - EDGE_TOLERANCE && coordinate < max + EDGE_TOLERANCE &&
          coordinate > -1 && coordinate < texel_count + 1))
        return -1;
    const int texel = find_nearest_texel((float)coordinate, max);
    return texel >= 0 && texel < texel_count ? texel : -1;
}

/// Samples an unfiltered image whose axes are those of the pixels, as in a scaled pixel font.
static void sample_nearest_box(const qp_sampler *sampler, const qp_texel_map *map, qp_ibox box,
                               uint8_t *out, size_t stride)
{
    constexpr int MAX_COLUMNS = 256;
    const qp_bitmap image = sampler->image;
    const qp_fbox quad = sampler->quad;
    for (int left = box.left; left < box.right; left += MAX_COLUMNS) {
        const int width = qp_min(box.right - left, MAX_COLUMNS);
        int columns[MAX_COLUMNS];
        for (int i = 0; i < width; i++)
            columns[i] = find_texel_or_border(map->u[0] * (left + i + 0.5) + map->u[2], quad.left,
                                              quad.right, image.width);
        uint8_t *row = out + (size_t)(left - box.left) * image.format;
        for (int y = box.top; y < box.bottom; y++, row += stride) {
            const uint8_t *texels = qp_bitmap_get_row(
                &image, find_texel_or_border(map->v[1] * (y + 0.5) + map->v[2], quad.top,
                                             quad.bottom, image.height));
            for (ptrdiff_t i = 0; image.format == QP_TEXEL_COVERAGE && i < width; i++)
                row[i] = texels[columns[i]];
            for (ptrdiff_t i = 0; image.format == QP_TEXEL_RGBA && i < width; i++)
                memcpy(row + i * QP_TEXEL_RGBA, texels + (ptrdiff_t)columns[i] * QP_TEXEL_RGBA,
                       QP_TEXEL_RGBA);
        }
    }
}

void qp_sampler_sample_box(const qp_sampler *sampler, const qp_texel_map *map, qp_ibox box,
                           uint8_t *out, size_t stride)
{
    if (qp_ibox_is_empty(box) || qp_sample_affine_box(sampler, map, box, out, stride))
        return;
    if (sampler->sampling == QP_SAMPLING_NEAREST && sampler->image.texels && map->u[1] == 0 &&
        map->v[0] == 0 && map->w[0] == 0 && map->w[1] == 0 && map->w[2] == 1) {
        sample_nearest_box(sampler, map, box, out, stride);
        return;
    }
    const size_t pixel_bytes = qp_sampler_get_format(sampler);
    for (int y = box.top; y < box.bottom; y++, out += stride) {
        memset(out, 0, (size_t)(box.right - box.left) * pixel_bytes);
        for (int x = box.left; x < box.right; x++)
            sample_pixel(sampler, map, x + 0.5, y + 0.5,
                         out + (size_t)(x - box.left) * pixel_bytes);
    }
}
