// The outcome of one test case, and the image comparisons that several checks share.
#ifndef QH_CONFORM_MEASUREMENT_H
#define QH_CONFORM_MEASUREMENT_H

#include "support/image/image.h"

/// Blending rounds at each layer, and bilinear filtering varies with a glyph's position in the
/// atlas. Neither changes a pixel by more than this number of levels.
static constexpr int QH_ROUNDING_TOLERANCE = 4;

/// A zero-initialized value is a pass. Errors are in the unit of the check.
typedef struct qh_measurement {
    qh_image expected, actual;
    double max_error;   ///< The largest error that exceeds its tolerance.
    double total_error; ///< The sum of the errors that exceed their tolerance.
    char *detail;       ///< An owned description of the largest error.
} qh_measurement;

static inline bool qh_measurement_has_failed(const qh_measurement *measurement)
{
    return measurement->max_error > 0;
}

/// Records a positive `error`. The printf-style description is kept if `error` is the largest.
void qh_measurement_add_error(qh_measurement *measurement, double error, const char *format, ...)
    QH_PRINTF(3);

void qh_measurement_free(qh_measurement *measurement);

/// Returns an image of one color, which has straight alpha.
qh_image qh_create_filled_image(int width, int height, qp_color color);

/// Records each pixel at which two images of the same text differ, in 8-bit levels. Sparse
/// differences along edges pass: a distance-field shader amplifies the sampler's rounding there.
void qh_compare_pixels(qh_measurement *measurement);

/// Selects pixels of one white-on-black image that have no counterpart in another.
typedef struct qh_ink_match {
    int min_level;             ///< Darker pixels need no counterpart.
    int min_counterpart_level; ///< A counterpart is at least this bright,
    int radius_px;             ///< and at most this far away on each axis.
} qh_ink_match;

/// Returns the match of solid ink that tolerates another rasterizer, blur and gamma.
static inline qh_ink_match qh_get_solid_ink_match(int radius_px)
{
    return (qh_ink_match){.min_level = 150, .min_counterpart_level = 40, .radius_px = radius_px};
}

/// These record the number of unmatched pixels: of `expected`, of `actual`, and of both.
void qh_find_missing_ink(qh_measurement *measurement, qh_ink_match match);
void qh_find_stray_ink(qh_measurement *measurement, qh_ink_match match);
void qh_compare_shapes(qh_measurement *measurement, int radius_px);

/// Sums over the coverage c of a white-on-black region, where c is from 0 to 1.
typedef struct qh_ink_moments {
    double area;                   ///< The sum of c.
    double centroid_x, centroid_y; ///< The centroid is the region's origin if there is no ink.
    double perimeter;              ///< The sum of the differences between adjacent pixels.
    double edge_area;              ///< The sum of c (1 - c), which grows with blur.
} qh_ink_moments;

/// `region` must lie inside `image`.
qh_ink_moments qh_compute_ink_moments(const qh_image *image, qh_rect region);

/// Returns the pixels of `image` that lie within `margin_px` of `box`.
qh_rect qh_get_image_region(const qh_image *image, qh_box box, double margin_px);

#endif
