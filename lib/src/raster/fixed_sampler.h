// Converts a sampler and an affine map to the fixed-point form that the vectorized kernels use.
#ifndef QP_RASTER_FIXED_SAMPLER_H
#define QP_RASTER_FIXED_SAMPLER_H

#include "raster/sampler.h"

enum { QP_TEXEL_FRACTION_BITS = 20 };
static constexpr uint32_t QP_FIXED_TEXEL = 1 << QP_TEXEL_FRACTION_BITS;

/// The separable kernel finds the taps of eight pixels within 16 bytes.
enum { QP_MAX_SEPARABLE_SLOPE = 2 };

/// The kernels are compiled once for each of these values.
typedef enum qp_source_kind {
    QP_SOURCE_COVERAGE,
    QP_SOURCE_MINIFIED_FIELD, ///< A distance field for which 16-bit interpolation suffices.
    QP_SOURCE_MAGNIFIED_FIELD,
    QP_SOURCE_RGBA,
    QP_SOURCE_SOLID,
} qp_source_kind;

/// One texel coordinate as a function of a pixel's position in the box. The coordinate is 0 at the
/// center of the border's first texel, so its integer part is the index of the first tap. For a
/// solid box, it is 0 at the quad's edge. Negative values wrap around, and thus exceed `limit`.
typedef struct qp_fixed_axis {
    uint32_t x_slope, y_slope, origin;
    uint32_t min, max; ///< These are the quad's edges.
    uint32_t limit;    ///< The sample at this coordinate is 0, and its taps are within the border.
} qp_fixed_axis;

/// Converts a distance to a coverage from 0 to UINT16_MAX. With e = 2 * texel - 255, a texel's
/// distance is the 16-bit integer (e * |e| - 1) / 2 + 2^15.
typedef struct qp_fixed_edge {
    float start, scale; ///< A magnified field's coverage is (distance - `start`) * `scale`.
    /// A minified field's coverage rises from the distance `min` to `max`. The slope is
    /// `integer_scale` + `fraction_scale` / 2^16.
    uint16_t min, max, integer_scale, fraction_scale;
    bool has_blur;
} qp_fixed_edge;

typedef struct qp_fixed_sampler {
    qp_source_kind kind;
    qp_fixed_axis u, v;
    qp_ibox box; ///< The part of the caller's box that the quad can cover.
    /// If set, the map is axis-aligned with slopes from 0 to QP_MAX_SEPARABLE_SLOPE, and all pixels
    /// of `box` are inside the quad.
    bool is_separable;
    const uint8_t *texels; ///< The top left texel of the border.
    uint32_t texel_stride;
    qp_fixed_edge edge;
} qp_fixed_sampler;

/// Returns false if `sampler` is not filtered bilinearly, if `map` is not affine, or if the
/// fixed-point form lacks the range or the precision for it. Neither that result nor the
/// coordinates of a pixel depend on `box`.
bool qp_fixed_sampler_init(qp_fixed_sampler *out, const qp_sampler *sampler,
                           const qp_texel_map *map, qp_ibox box);

#endif
