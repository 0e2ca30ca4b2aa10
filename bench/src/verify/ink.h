// The approximate image comparison, for renderers whose pixels need not equal the expected ones.
//
// The ink of a pixel is its distance from the background color, per channel. The total ink must
// match in every horizontal band of the image, and in every window of about the size of a word.
#ifndef BENCH_VERIFY_INK_H
#define BENCH_VERIFY_INK_H

#include "support/image/image.h"

typedef struct bench_ink_tolerance {
    bool filtered; ///< Filtering may blur the text by 1 px vertically.
    bool occluded; ///< A horizontal shift of half a pixel may uncover a whole stem behind a box.
    bool scaled;   ///< A gamma curve or another rasterizer may scale all ink by one factor.
} bench_ink_tolerance;

/// `expected` and `actual` must have the same size.
bool bench_compare_ink(const qh_image *expected, const qh_image *actual, qp_color background,
                       bench_ink_tolerance tolerance, qh_error *error);

#endif
