// Writes the image that visualizes a comparison.
#ifndef QH_COMPARE_DIFF_IMAGE_H
#define QH_COMPARE_DIFF_IMAGE_H

#include "compare/compare.h"

/// Writes a pale gray copy of `expected` as a PNG file, with failing pixels in red, tolerated
/// pixels in amber and ignored pixels in blue.
bool qh_diff_image_write(const char *path, const qh_image *expected, const qh_diff_mask *mask,
                         qh_error *error);

#endif
