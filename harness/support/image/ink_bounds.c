#include "support/image/ink_bounds.h"

qh_rect qh_find_ink_bounds(const qh_image *image, qh_rect region, double peak_fraction)
{
    int peak = 1;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            const int brightness = qh_get_brightness(qh_image_get_row(image, y)[x]);
            peak = brightness > peak ? brightness : peak;
        }
    const int threshold = (int)ceil(peak * peak_fraction);
    qh_rect bounds = {};
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            if (qh_get_brightness(qh_image_get_row(image, y)[x]) >= threshold)
                bounds = qh_union_rects(bounds, (qh_rect){x, y, 1, 1});
    return bounds;
}
