// Finds light ink on a black background.
#ifndef QH_SUPPORT_IMAGE_INK_BOUNDS_H
#define QH_SUPPORT_IMAGE_INK_BOUNDS_H

#include "support/image/image.h"

/// Returns the largest of the three color channels.
static inline int qh_get_brightness(qp_color color)
{
    const int red_or_green = color.r > color.g ? color.r : color.g;
    return red_or_green > color.b ? red_or_green : color.b;
}

/// Returns the bounds of the pixels of `region` that have at least `peak_fraction` of its highest
/// brightness. The result is all zero if `region` is black. `region` must lie inside `image`.
qh_rect qh_find_ink_bounds(const qh_image *image, qh_rect region, double peak_fraction);

#endif
