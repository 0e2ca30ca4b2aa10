// Samples a glyph image on the CPU, with the results of the shader of each qp_sampling.
#ifndef QP_RASTER_SAMPLER_H
#define QP_RASTER_SAMPLER_H

#include "base/geometry.h"
#include "font/bitmap.h"

/// An image, and the shader's parameters.
typedef struct qp_sampler {
    /// The image must have a transparent border of one texel, after which 32 more bytes must be
    /// readable. If `image.texels` is NULL, the image is a solid box.
    qp_bitmap image;
    qp_sampling sampling;
    qp_field_edge edge;
    qp_fbox quad; ///< The quad's edges, in texels from the top left corner of `image`.
} qp_sampler;

/// A projective map from a pixel position (x, y, 1) to homogeneous texel coordinates.
typedef struct qp_texel_map {
    double u[3], v[3], w[3];
} qp_texel_map;

/// Returns the format of the samples of `sampler`.
static inline qp_texel_format qp_sampler_get_format(const qp_sampler *sampler)
{
    return sampler->sampling == QP_SAMPLING_CURVES ? QP_TEXEL_COVERAGE : sampler->image.format;
}

/// The number of bytes after each row of a box that qp_sampler_sample_box() may overwrite.
static constexpr size_t QP_SAMPLER_SLACK_BYTES = 64;

/// Writes a sample for each pixel of `box` to `out`, whose rows are `stride` bytes apart. A pixel
/// whose center is outside the quad gets 0. A pixel's sample does not depend on `box`.
///
/// The QP_SAMPLER_SLACK_BYTES after each row must be writable, and get unspecified values unless
/// they are samples of a later row. Thus `stride` may be as small as a row; the samples of a small
/// box are computed fastest if it is.
void qp_sampler_sample_box(const qp_sampler *sampler, const qp_texel_map *map, qp_ibox box,
                           uint8_t *out, size_t stride);

#endif
