#include "raster/resample.h"

#include "base/math.h"

#include <math.h>
#include <string.h>

/// Maps output texels to source texels along one axis.
typedef struct axis_mapping {
    int output_start, output_length;
    int source_length;
    /// These are in source texels: the start of the first output texel's filter window, the
    /// distance between windows, and their width.
    double first_window_start, step, window_width;
} axis_mapping;

/// The source interval that one output texel averages.
typedef struct filter_window {
    double start, end;
    int first_texel, end_texel; ///< The source texels that the interval overlaps.
} filter_window;

static axis_mapping compute_axis_mapping(int source_start, int source_length, double scale,
                                         double shift, qp_resample_filter filter)
{
    constexpr double EPSILON = 1e-7;
    const double step = 1 / scale;
    const double window_width = filter == QP_RESAMPLE_NEAREST  ? EPSILON
                                : filter == QP_RESAMPLE_SMOOTH ? fmax(step, 1)
                                                               : step;
    if (filter == QP_RESAMPLE_NEAREST) // A center exactly between two texels selects the second.
        shift -= 4 * EPSILON * scale;
    const double margin = (window_width - step) / 2;
    const double start = floor((source_start - margin) * scale + shift);
    const double end = ceil((source_start + source_length + margin) * scale + shift);
    return (axis_mapping){.output_start = (int)start,
                          .output_length = (int)(end - start),
                          .source_length = source_length,
                          .first_window_start = (start - shift) * step - source_start - margin,
                          .step = step,
                          .window_width = window_width};
}

static filter_window get_window(const axis_mapping *axis, int output_texel)
{
    const double start = axis->first_window_start + output_texel * axis->step;
    const double end = start + axis->window_width;
    return (filter_window){start, end, (int)fmin(fmax(floor(start), 0), axis->source_length),
                           (int)fmax(fmin(ceil(end), axis->source_length), 0)};
}

static float compute_weight(const filter_window *window, int source_texel)
{
    const double start = window->start > source_texel ? window->start : source_texel;
    const double end = window->end < source_texel + 1 ? window->end : source_texel + 1;
    return (float)((end - start) / (window->end - window->start));
}

/// The taps of each output column, which all rows share. Every column has `tap_count` weights, and
/// those beyond its window are zero.
typedef struct column_filters {
    int column_count, tap_count;
    int *first_texels;
    float *weights;
} column_filters;

typedef int int4 __attribute__((vector_size(4 * sizeof(int))));

static void compute_column_filters(const axis_mapping *x_axis, const column_filters *filters)
{
    float *weights = filters->weights;
    for (int x = 0; x < filters->column_count; x++) {
        const filter_window window = get_window(x_axis, x);
        filters->first_texels[x] = window.first_texel;
        for (int i = window.first_texel; i < window.first_texel + filters->tap_count; i++)
            *weights++ = i < window.end_texel ? compute_weight(&window, i) : 0;
    }
}

/// Sets `sums`, or adds to it if `accumulate` is set.
static QP_INLINE void add_weighted_row(const uint8_t *restrict row, float weight, int value_count,
                                       bool accumulate, float *restrict sums)
{
    for (int i = 0; i < value_count; i++)
        sums[i] = accumulate ? sums[i] + weight * (float)row[i] : weight * (float)row[i];
}

QP_VECTORIZED static void qp_filter_vertically(const qp_bitmap *source, filter_window window,
                                               float *sums)
{
    const int value_count = source->width * (int)source->format;
    if (window.first_texel >= window.end_texel)
        memset(sums, 0, (size_t)value_count * sizeof *sums);
    for (int y = window.first_texel; y < window.end_texel; y++)
        add_weighted_row(qp_bitmap_get_row(source, y), compute_weight(&window, y), value_count,
                         y > window.first_texel, sums);
}

/// Filters four channels at once. For coverage, the last three are other texels and are discarded.
static QP_INLINE void filter_row(const float *sums, column_filters filters, int channel_count,
                                 uint8_t *output_row)
{
    const float *weight = filters.weights;
    for (ptrdiff_t x = 0; x < filters.column_count; x++) {
        const float *source = sums + (ptrdiff_t)filters.first_texels[x] * channel_count;
        qp_float4 value =
            (qp_float4){} + 0.5F; // The bias makes the final truncation round to nearest.
        for (int tap = 0; tap < filters.tap_count; tap++, source += channel_count)
            value += *weight++ * *(const qp_float4 *)source;
        const int4 levels = __builtin_convertvector(value, int4);
        for (int channel = 0; channel < channel_count; channel++)
            output_row[x * channel_count + channel] = (uint8_t)levels[channel];
    }
}

QP_VECTORIZED static void qp_filter_horizontally(const float *sums, const column_filters *filters,
                                                 qp_texel_format format, uint8_t *output_row)
{
    if (format == QP_TEXEL_RGBA)
        filter_row(sums, *filters, QP_TEXEL_RGBA, output_row);
    else
        filter_row(sums, *filters, QP_TEXEL_COVERAGE, output_row);
}

qp_status qp_bitmap_resample(qp_font_library *library, qp_bitmap *bitmap, double scale,
                             double shift_px, qp_resample_filter filter)
{
    if (!bitmap->width || (scale == 1 && shift_px == 0))
        return QP_OK;
    const qp_bitmap source = *bitmap;
    QP_TRY(qp_bitmap_validate_size(library->ctx, source.width * scale, source.height * scale));
    const axis_mapping x_axis =
        compute_axis_mapping(source.left, source.width, scale, shift_px, filter);
    const axis_mapping y_axis = compute_axis_mapping(source.top, source.height, scale, 0, filter);
    bitmap->left = x_axis.output_start;
    bitmap->width = x_axis.output_length;
    bitmap->top = y_axis.output_start;
    bitmap->height = y_axis.output_length;
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texels));

    column_filters filters = {.column_count = qp_max(x_axis.output_length, 0),
                              .tap_count = (int)fmin(ceil(x_axis.window_width) + 1, source.width)};
    // The taps that lie beyond the row read zeros.
    const size_t sum_count = (size_t)(source.width + filters.tap_count) * QP_TEXEL_RGBA;
    const size_t weight_count = (size_t)filters.column_count * (size_t)filters.tap_count;
    float *sums =
        qp_bitmap_reserve_workspace(library, (sum_count + weight_count) * sizeof(float) +
                                                 (size_t)filters.column_count * sizeof(int));
    if (!sums)
        return QP_ERR_NO_MEMORY;
    memset(sums, 0, sum_count * sizeof *sums);
    filters.weights = sums + sum_count;
    filters.first_texels = (int *)(filters.weights + weight_count);
    compute_column_filters(&x_axis, &filters);
    for (int y = 0; y < y_axis.output_length; y++) {
        qp_filter_vertically(&source, get_window(&y_axis, y), sums);
        qp_filter_horizontally(sums, &filters, source.format, texels + y * bitmap->stride);
    }
    return QP_OK;
}
