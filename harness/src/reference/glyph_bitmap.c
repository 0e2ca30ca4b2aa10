#include "reference/glyph_bitmap.h"

#include <string.h>

/// With this bias, a nearest sample on the border of two texels selects the second.
static constexpr double TIE_BIAS = 4e-7;
/// Texels with a lower alpha are too faint to have an outline.
static constexpr int MIN_DILATED_ALPHA = 15;
/// The rim of an outline may be displaced by 1/16 px, which is this many levels.
static constexpr int OUTLINE_RIM_ERROR = 16;
/// The depth to which a self-intersecting stroke may change the coverage of an outline.
static constexpr double OUTLINE_RIM_DEPTH_PX = 2;

qh_glyph_bitmap qh_glyph_bitmap_create(qh_rect rect, int channel_count)
{
    return (qh_glyph_bitmap){rect, channel_count,
                             .texels = qh_alloc(qh_rect_get_area(rect), (size_t)channel_count)};
}

qh_glyph_bitmap qh_glyph_bitmap_copy(qh_rect rect, int channel_count, const uint8_t *texels,
                                     ptrdiff_t stride)
{
    qh_glyph_bitmap bitmap = qh_glyph_bitmap_create(rect, channel_count);
    const size_t row_bytes = (size_t)rect.width * (size_t)channel_count;
    for (int y = 0; row_bytes && y < rect.height; y++)
        memcpy(bitmap.texels + (size_t)y * row_bytes, texels + y * stride, row_bytes);
    for (size_t i = 0; i < row_bytes * (size_t)rect.height; i++)
        if (bitmap.texels[i])
            return bitmap;
    qh_glyph_bitmap_free(&bitmap);
    return bitmap;
}

void qh_glyph_bitmap_free(qh_glyph_bitmap *bitmap)
{
    free(bitmap->texels);
    free(bitmap->errors);
    free(bitmap->distances);
    *bitmap = (qh_glyph_bitmap){};
}

static void replace_bitmap(qh_glyph_bitmap *bitmap, qh_glyph_bitmap replacement)
{
    qh_glyph_bitmap_free(bitmap);
    *bitmap = replacement;
}

int qh_glyph_bitmap_get_alpha(const qh_glyph_bitmap *bitmap, int x, int y)
{
    x -= bitmap->rect.x;
    y -= bitmap->rect.y;
    if (x < 0 || y < 0 || x >= bitmap->rect.width || y >= bitmap->rect.height)
        return 0;
    return bitmap->texels[((ptrdiff_t)y * bitmap->rect.width + x + 1) * bitmap->channel_count - 1];
}

/// The source interval that one resampled texel averages, along one axis.
typedef struct filter_window {
    double start, width;
    int first, end; ///< The source texels that the interval overlaps.
} filter_window;

static filter_window compute_filter_window(double center, double width, int source_length)
{
    const double start = width > 0 ? center - width / 2 : floor(center + TIE_BIAS);
    width = width > 0 ? width : 1;
    return (filter_window){start, width, (int)qh_clamp(start, 0, source_length),
                           (int)qh_clamp(ceil(start + width), 0, source_length)};
}

static double compute_filter_weight(const filter_window *window, int texel)
{
    return (qh_clamp(texel + 1 - window->start, 0, window->width) -
            qh_clamp(texel - window->start, 0, window->width)) /
           window->width;
}

// Returns whether the alpha is above 0 before rounding.
static bool filter_texel(const qh_glyph_bitmap *source, const filter_window *columns,
                         const filter_window *rows, uint8_t *out)
{
    const int channel_count = source->channel_count == 4 ? 4 : 1;
    double sums[4] = {};
    for (int y = rows->first; y < rows->end; y++) {
        for (int x = columns->first; x < columns->end; x++) {
            const double weight =
                compute_filter_weight(rows, y) * compute_filter_weight(columns, x);
            const uint8_t *texel =
                source->texels + ((ptrdiff_t)y * source->rect.width + x) * channel_count;
            for (int channel = 0; channel < channel_count; channel++)
                sums[channel] += weight * texel[channel];
        }
    }
    for (int channel = 0; channel < channel_count; channel++)
        out[channel] = (uint8_t)(sums[channel] + 0.5);
    return sums[channel_count - 1] > 0;
}

void qh_glyph_bitmap_resample(qh_glyph_bitmap *bitmap, double scale, double shift_px,
                              qh_resampling resampling)
{
    if (!bitmap->texels || (scale == 1 && shift_px == 0))
        return;
    const double width = resampling == QH_RESAMPLE_NEAREST ? 0
                         : resampling == QH_RESAMPLE_AREA  ? 1 / scale
                                                           : fmax(1 / scale, 1);
    // The result has the texels whose windows overlap the source.
    const double bias_px = width > 0 ? 0 : TIE_BIAS * scale;
    const qh_box bounds =
        qh_expand_box(qh_scale_box(qh_rect_to_box(bitmap->rect), scale), (width * scale - 1) / 2);
    const qh_rect rect =
        qh_box_round_out((qh_box){bounds.left + shift_px - bias_px, bounds.top - bias_px,
                                  bounds.right + shift_px - bias_px, bounds.bottom - bias_px});
    if (rect.width == 0) {
        qh_glyph_bitmap_free(bitmap);
        return;
    }
    qh_glyph_bitmap result = qh_glyph_bitmap_create(rect, bitmap->channel_count);
    if (width > 0)
        result.errors = qh_alloc(qh_rect_get_area(rect), 1);
    size_t index = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const filter_window rows =
            compute_filter_window((y + 0.5) / scale - bitmap->rect.y, width, bitmap->rect.height);
        for (int x = rect.x; x < rect.x + rect.width; x++, index++) {
            const filter_window columns = compute_filter_window(
                (x + 0.5 - shift_px) / scale - bitmap->rect.x, width, bitmap->rect.width);
            uint8_t *texel = result.texels + index * (size_t)result.channel_count;
            const bool has_ink = filter_texel(bitmap, &columns, &rows, texel);
            if (result.errors)
                result.errors[index] = has_ink;
        }
    }
    replace_bitmap(bitmap, result);
}

void qh_glyph_bitmap_extract_alpha(qh_glyph_bitmap *bitmap)
{
    if (bitmap->channel_count != 4)
        return;
    for (size_t i = 0; i < qh_rect_get_area(bitmap->rect); i++)
        bitmap->texels[i] = bitmap->texels[4 * i + 3];
    bitmap->channel_count = 1;
}

// Returns the distances to the texels whose alpha is at least `min_alpha`. Each counts as a disc
// whose radius is its coverage. A texel whose neighbors all have at least its alpha is never the
// nearest to another texel, so it is omitted.
static float *compute_ink_distances(const qh_glyph_bitmap *bitmap, int min_alpha, qh_rect rect,
                                    double radius_px)
{
    qh_polygon discs = {};
    for (int y = bitmap->rect.y; y < bitmap->rect.y + bitmap->rect.height; y++) {
        for (int x = bitmap->rect.x; x < bitmap->rect.x + bitmap->rect.width; x++) {
            const int alpha = qh_glyph_bitmap_get_alpha(bitmap, x, y);
            if (alpha >= min_alpha && (qh_glyph_bitmap_get_alpha(bitmap, x - 1, y) < alpha ||
                                       qh_glyph_bitmap_get_alpha(bitmap, x + 1, y) < alpha ||
                                       qh_glyph_bitmap_get_alpha(bitmap, x, y - 1) < alpha ||
                                       qh_glyph_bitmap_get_alpha(bitmap, x, y + 1) < alpha))
                *qh_array_push(&discs) =
                    (qh_segment){{x + 0.5, y + 0.5}, {x + 0.5, y + 0.5}, alpha / 255.0};
        }
    }
    float *distances = qh_compute_distances(&discs, rect, radius_px - 1, radius_px);
    free(discs.items);
    return distances;
}

static int compute_dilated_alpha(int alpha, int min_alpha, double radius_px, double distance)
{
    const double own = alpha + (alpha >= min_alpha ? 255 * radius_px : 0);
    return (int)qh_clamp(fmax(own, 255 * (radius_px - distance)) + 0.5, 0, 255);
}

void qh_glyph_bitmap_dilate(qh_glyph_bitmap *bitmap, double radius_px)
{
    if (!bitmap->texels)
        return;
    // Rounding in an earlier step can move a texel across MIN_DILATED_ALPHA, in either direction.
    const int alpha_error = bitmap->errors ? 1 : 0;
    const int low_alpha = MIN_DILATED_ALPHA - alpha_error;
    const int high_alpha = MIN_DILATED_ALPHA + alpha_error;
    const qh_rect rect = qh_box_round_out(qh_expand_box(qh_rect_to_box(bitmap->rect), radius_px));
    float *min_distances = compute_ink_distances(bitmap, low_alpha, rect, radius_px);
    float *max_distances = compute_ink_distances(bitmap, high_alpha, rect, radius_px);
    qh_glyph_bitmap result = qh_glyph_bitmap_create(rect, 1);
    result.errors = qh_alloc(qh_rect_get_area(rect), 1);
    size_t i = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
            const int alpha = qh_glyph_bitmap_get_alpha(bitmap, x, y);
            const int max = compute_dilated_alpha(alpha, low_alpha, radius_px, min_distances[i]);
            const int min = compute_dilated_alpha(alpha, high_alpha, radius_px, max_distances[i]);
            result.texels[i] = (uint8_t)max;
            if (max > 0 && min < UINT8_MAX)
                result.errors[i] = (uint8_t)fmin(max - min + 1 + alpha_error, UINT8_MAX);
        }
    }
    free(min_distances);
    free(max_distances);
    replace_bitmap(bitmap, result);
}

void qh_glyph_bitmap_offset_contours(qh_glyph_bitmap *bitmap, const qh_polygon *contours,
                                     double radius_px, const qh_glyph_bitmap *stroked)
{
    if (!bitmap->texels)
        return;
    const qh_rect rect =
        qh_box_round_out(qh_expand_box(qh_rect_to_box(bitmap->rect), radius_px + 0.25));
    float *distances = qh_compute_distances(
        contours, rect, fmax(radius_px - OUTLINE_RIM_DEPTH_PX - 1, 0), radius_px + 2);
    qh_glyph_bitmap result = qh_glyph_bitmap_create(rect, 1);
    result.errors = qh_alloc(qh_rect_get_area(rect), 1);
    size_t i = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
            const int fill = qh_glyph_bitmap_get_alpha(bitmap, x, y);
            const double depth_px = radius_px + (fill > 127 ? distances[i] : -distances[i]);
            const int alpha = (int)qh_clamp(255 * (depth_px + 0.5) + 0.5, fill, 255);
            result.texels[i] = (uint8_t)alpha;
            // A scanline rasterizer adds or cancels coverage where a stroke intersects itself.
            const int stroked_alpha = (int)fmax(qh_glyph_bitmap_get_alpha(stroked, x, y), fill);
            int error = fabs(depth_px) < M_SQRT1_2 && fill < UINT8_MAX ? OUTLINE_RIM_ERROR : 0;
            if (depth_px > -1 && depth_px < OUTLINE_RIM_DEPTH_PX)
                error += abs(alpha - stroked_alpha);
            result.errors[i] = (uint8_t)fmin(error, UINT8_MAX);
        }
    }
    free(distances);
    replace_bitmap(bitmap, result);
}

// Adds the contour of half coverage between the samples (x, y) and (x + 1, y + 1), in texels.
static void trace_square(const qh_glyph_bitmap *bitmap, int x, int y, qh_polygon *contours)
{
    static const int offsets[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    double levels[5];
    for (int i = 0; i < 4; i++)
        levels[i] = qh_glyph_bitmap_get_alpha(bitmap, x + offsets[i][0], y + offsets[i][1]) - 127.5;
    levels[4] = levels[0];
    bool starts_segment = true;
    for (int i = 0; i < 4; i++) {
        if (levels[i] * levels[i + 1] > 0)
            continue;
        const double t = levels[i] / (levels[i] - levels[i + 1]);
        const qh_point crossing = {
            (x + 0.5 + offsets[i][0] * (1 - t) + offsets[i + 1][0] * t) / QH_SDF_OVERSAMPLING,
            (y + 0.5 + offsets[i][1] * (1 - t) + offsets[i + 1][1] * t) / QH_SDF_OVERSAMPLING};
        if (starts_segment)
            *qh_array_push(contours) = (qh_segment){.from = crossing};
        contours->items[contours->count - 1].to = crossing;
        starts_segment = !starts_segment;
    }
}

void qh_glyph_bitmap_convert_to_sdf(qh_glyph_bitmap *bitmap, int range)
{
    if (!bitmap->texels)
        return;
    qh_polygon contours = {};
    for (int y = bitmap->rect.y - 1; y < bitmap->rect.y + bitmap->rect.height; y++)
        for (int x = bitmap->rect.x - 1; x < bitmap->rect.x + bitmap->rect.width; x++)
            trace_square(bitmap, x, y, &contours);
    const qh_rect rect = qh_box_round_out(qh_expand_box(
        qh_scale_box(qh_rect_to_box(bitmap->rect), 1.0 / QH_SDF_OVERSAMPLING), range));
    float *distances = qh_compute_distances(&contours, rect, 0, range);
    free(contours.items);
    size_t i = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++, i++)
            if (qh_glyph_bitmap_get_alpha(bitmap, x * QH_SDF_OVERSAMPLING + QH_SDF_OVERSAMPLING / 2,
                                          y * QH_SDF_OVERSAMPLING + QH_SDF_OVERSAMPLING / 2) <= 127)
                distances[i] = -distances[i];
    replace_bitmap(bitmap, (qh_glyph_bitmap){rect, 1, .distances = distances});
}
