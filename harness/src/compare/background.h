// Detects the background color of an image.
#ifndef QH_COMPARE_BACKGROUND_H
#define QH_COMPARE_BACKGROUND_H

#include "support/image/image.h"

/// Returns the most frequent premultiplied color of `image`.
qp_color qh_find_most_frequent_color(const qh_image *image);

#endif
