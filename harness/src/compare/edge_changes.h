// Separates the differences that another driver or rasterizer causes along edges from real changes.
// The "contrast" of a pixel is the largest range of any channel in its 3x3 neighborhood.
#ifndef QH_COMPARE_EDGE_CHANGES_H
#define QH_COMPARE_EDGE_CHANGES_H

#include "compare/diff_mask.h"
#include "compare/tolerance.h"

/// Returns the contrast of the pixel at (x, y).
int qh_compute_pixel_contrast(const qh_image *image, int x, int y);

/// Returns whether another rasterizer can cause `delta` at a pixel of this `contrast`. A rasterizer
/// with four samples per axis quantizes coverage in steps of 1/4, and curve flattening adds to
/// that.
static inline bool qh_is_antialiasing_delta(int delta, int contrast)
{
    return (delta - QH_DEFAULT_DELTA) * 8 <= contrast * 3;
}

/// Reclassifies as tolerated the failing pixels of `mask` that `allowance` explains. The images
/// must have the same size.
void qh_tolerate_edge_changes(const qh_image *expected, const qh_image *actual,
                              qh_allowance allowance, qh_diff_mask *mask);

#endif
