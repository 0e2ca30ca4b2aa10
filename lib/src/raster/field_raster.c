#include "raster/field_raster.h"

#include "base/math.h"

#include <math.h>

static constexpr int MAX_SAMPLES_PER_AXIS = 16;

typedef struct field_sampler {
    const qp_bitmap *texels;
    const qp_distance_encoding *encoding;
    int samples_per_axis; ///< A pixel averages a square grid of samples.
    double sample_step;   ///< The distance between samples, in texels.
    float ramp_slope;     ///< The change of coverage per texel of distance.
} field_sampler;

/// Interpolates each channel at (`u`, `v`) before taking the median, which keeps corners sharp.
static float interpolate_value(const qp_bitmap *texels, double u, double v)
{
    u = u < 0.5 ? 0 : u - 0.5;
    v = v < 0.5 ? 0 : v - 0.5;
    const int x = (int)u, y = (int)v, texel_bytes = (int)texels->format;
    const float x_weight = (float)(u - x), y_weight = (float)(v - y);
    const uint8_t *upper = qp_bitmap_get_row(texels, y) + x * texel_bytes;
    const uint8_t *lower = y + 1 < texels->height ? upper + texels->stride : upper;
    const int next = x + 1 < texels->width ? texel_bytes : 0;
    float values[3] = {};
    for (int i = 0; i < qp_min(texel_bytes, 3); i++) {
        const float top = (float)upper[i] + x_weight * (float)(upper[i + next] - upper[i]);
        const float bottom = (float)lower[i] + x_weight * (float)(lower[i + next] - lower[i]);
        values[i] = top + y_weight * (bottom - top);
    }
    return texel_bytes == 1 ? values[0] : qp_compute_median(values[0], values[1], values[2]);
}

static float sample_coverage(const field_sampler *sampler, double u, double v)
{
    if (u < 0 || v < 0 || u > sampler->texels->width || v > sampler->texels->height)
        return 0;
    const float value = interpolate_value(sampler->texels, u, v);
    const float coverage =
        0.5F + qp_decode_distance(sampler->encoding, value) * sampler->ramp_slope;
    return value <= 0 || coverage < 0 ? 0 : coverage > 1 ? 1 : coverage;
}

/// (`u`, `v`) is the top left corner of the pixel, in texels.
static uint8_t compute_pixel(const field_sampler *sampler, double u, double v)
{
    const int count = sampler->samples_per_axis;
    float sum = 0;
    for (int y = 0; y < count; y++)
        for (int x = 0; x < count; x++)
            sum += sample_coverage(sampler, u + (x + 0.5) * sampler->sample_step,
                                   v + (y + 0.5) * sampler->sample_step);
    return (uint8_t)(sum * UINT8_MAX / (float)(count * count) + 0.5F);
}

static field_sampler make_sampler(const qp_bitmap *texels, const qp_distance_encoding *encoding,
                                  double scale)
{
    // A minified glyph gets at least one sample per texel, so that thin strokes keep their weight.
    const int samples_per_axis = (int)fmin(ceil(1 / scale), MAX_SAMPLES_PER_AXIS);
    const double step = 1 / (scale * samples_per_axis);
    // A stored distance is off by up to half a level. Each end of the ramp is shortened by as much,
    // so that an edge on a pixel boundary leaves no fringe.
    const double ramp_width = fmax(step - (double)encoding->range / UINT8_MAX, 0.75 * step);
    return (field_sampler){texels, encoding, samples_per_axis, step, (float)(1 / ramp_width)};
}

qp_status qp_rasterize_field_glyph(qp_font_library *library, const qp_bitmap_font *font,
                                   const qp_bitmap_glyph *glyph, double scale, double shift_px,
                                   qp_bitmap *out)
{
    *out = QP_EMPTY_BITMAP;
    const qp_field_glyph field = qp_get_field_glyph(font, glyph);
    if (!field.texels.width)
        return QP_OK;
    const double left = floor(field.ink.left * scale + shift_px),
                 top = floor(field.ink.top * scale);
    const double width = ceil(field.ink.right * scale + shift_px) - left;
    const double height = ceil(field.ink.bottom * scale) - top;
    QP_TRY(qp_bitmap_validate_size(library->ctx, width, height));
    *out = (qp_bitmap){QP_TEXEL_COVERAGE, (int)width, (int)height, (int)left, .top = (int)top};
    uint8_t *pixels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, out, &pixels));
    const field_sampler sampler = make_sampler(&field.texels, &font->distance_encoding, scale);
    const double texels_per_pixel = 1 / scale;
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++)
            *pixels++ =
                compute_pixel(&sampler, (left + x - shift_px) * texels_per_pixel - field.left,
                              (top + y) * texels_per_pixel - field.top);
    return QP_OK;
}
