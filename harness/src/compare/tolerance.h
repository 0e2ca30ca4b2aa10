// The differences between two images that a comparison accepts.
#ifndef QH_COMPARE_TOLERANCE_H
#define QH_COMPARE_TOLERANCE_H

#include "support/image/image.h"

static constexpr int QH_DEFAULT_DELTA = 2;
static constexpr int QH_MAX_ROUNDING_DELTA = 4;

/// Selects the largest delta that each pixel may have.
typedef enum qh_tolerance_mode {
    /// The tolerance is QH_DEFAULT_DELTA, except that it is 0 where the expected pixel and its
    /// eight neighbors all have a background color.
    QH_TOLERANCE_DEFAULT,
    QH_TOLERANCE_UNIFORM,   ///< The tolerance is `delta` for every pixel.
    QH_TOLERANCE_PER_PIXEL, ///< The tolerance is the larger of `delta` and `tolerance_map`.
} qh_tolerance_mode;

/// Selects the differences along edges that pass although they exceed their tolerance. Each value
/// includes the earlier ones.
typedef enum qh_allowance {
    QH_ALLOW_NOTHING,
    QH_ALLOW_ROUNDING,     ///< Noise of up to QH_MAX_ROUNDING_DELTA, from another driver.
    QH_ALLOW_ANTIALIASING, ///< The noise from another rasterizer.
} qh_allowance;

/// The qh_enum_name_fn for the allowances that a user can select, of which there is one.
static inline const char *qh_get_allowance_name(int index)
{
    return index == 0 ? "antialiasing" : nullptr;
}

/// A zero-initialized value selects the default comparison.
typedef struct qh_tolerance {
    qh_tolerance_mode mode;
    int delta;
    const uint8_t *tolerance_map; ///< The map has one value for each expected pixel.
    /// The most frequent color of the expected image is a background color. So is `background`,
    /// which has straight alpha, unless it is NULL.
    const qp_color *background;
    size_t max_outliers;    ///< The number of pixels that may exceed their tolerance.
    const qh_rect *ignored; ///< Rectangles to exclude, which may extend beyond the image.
    size_t ignored_count;
    qh_allowance allowance;
} qh_tolerance;

#endif
