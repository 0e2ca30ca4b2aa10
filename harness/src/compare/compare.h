// Compares two images within a tolerance. A delta is the largest difference between two pixels in
// any premultiplied channel.
#ifndef QH_COMPARE_COMPARE_H
#define QH_COMPARE_COMPARE_H

#include "compare/diff_mask.h"
#include "compare/tolerance.h"

#include <jansson.h>

typedef struct qh_comparison {
    bool match;
    bool same_size; ///< If the sizes differ, every pixel counts as failing with a delta of 255.
    int max_delta;
    size_t failing_pixel_count; ///< The number of pixels that exceed their tolerance.
    size_t max_outliers;        ///< A copy of qh_tolerance.max_outliers.
    /// The first of the pixels that exceed their tolerance by the largest amount.
    struct {
        int x, y, delta, tolerance;
    } worst;
} qh_comparison;

/// Returns whether `image` has straight alpha that is 0 everywhere.
bool qh_is_image_invisible(const qh_image *image);

/// A NULL `tolerance` selects the default comparison. Two invisible images are compared by their
/// color channels.
qh_comparison qh_compare_images(const qh_image *expected, const qh_image *actual,
                                const qh_tolerance *tolerance);

/// Compares like qh_compare_images() and, unless `mask` is NULL, classifies every pixel.
qh_comparison qh_compare_images_with_mask(const qh_image *expected, const qh_image *actual,
                                          const qh_tolerance *tolerance, qh_diff_mask *mask);

/// Returns one line with the measured values and the tolerance. The caller frees the string.
char *qh_comparison_format_mismatch(const qh_comparison *comparison, const qh_image *expected,
                                    const qh_image *actual);

/// Returns a new object with `match`, `max_delta` and `pixels`. A mismatch adds `cause` and, if the
/// sizes are equal, `worst`.
json_t *qh_comparison_to_json(const qh_comparison *comparison);

#endif
