// Samples of the pixels in and around the failing regions, which are the input of every diagnosis
// rule. Their number is bounded, so the cost of the rules does not depend on the image size.
#ifndef QH_DIAGNOSE_PIXEL_SAMPLES_H
#define QH_DIAGNOSE_PIXEL_SAMPLES_H

#include "compare/color_delta.h"
#include "compare/compare.h"
#include "diagnose/diagnosis.h"
#include "support/memory.h"

#include <sys/param.h>

typedef struct qh_pixel_sample {
    int x, y;
    qp_color expected, actual; ///< Both colors are premultiplied.
    qh_diff_class diff_class;
} qh_pixel_sample;

typedef QH_ARRAY(qh_pixel_sample) qh_pixel_sample_array;

typedef struct qh_pixel_samples {
    const qh_image *expected, *actual;
    const qh_diff_mask *mask;
    qh_rect bounds; ///< The rectangle that contains the regions.
    /// The premultiplied color behind the changed text: the image's background or a panel's color.
    qp_color background_color;
    /// Changed and unchanged pixels from the regions and from the text on either side of them.
    qh_pixel_sample_array context;
    qh_pixel_sample_array changed;      ///< Changed pixels from the regions, grouped by region.
    size_t region_ends[QH_MAX_REGIONS]; ///< The end index in `changed` of each region.
    size_t region_count;
    bool background_changed;           ///< The background of the whole image has a different color.
    qh_pixel_sample background_sample; ///< A background pixel, valid if `background_changed`.
} qh_pixel_samples;

/// The images must have the same size, and `region_count` must be at least 1.
qh_pixel_samples qh_pixel_samples_collect(const qh_image *expected, const qh_image *actual,
                                          const qh_diff_mask *mask, const qh_diff_region *regions,
                                          size_t region_count, qh_rect bounds);
void qh_pixel_samples_free(qh_pixel_samples *samples);

/// Returns `rect` with the margins added, clipped to the image.
qh_rect qh_expand_rect(const qh_pixel_samples *samples, qh_rect rect, int margin_x, int margin_y);

/// Returns the delta of a premultiplied color from the background color.
static inline int qh_compute_ink(const qh_pixel_samples *samples, qp_color color)
{
    return qh_compute_color_delta(color, samples->background_color);
}

/// Returns the ink of a pixel of `image`, or 0 outside the image.
static inline int qh_get_pixel_ink(const qh_pixel_samples *samples, const qh_image *image, int x,
                                   int y)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return 0;
    return qh_compute_ink(samples, qh_image_get_premultiplied_pixel(image, x, y));
}

/// Writes the ink of each pixel of `row`, a rectangle of height 1 inside `image`, to `inks`.
void qh_get_row_inks(const qh_pixel_samples *samples, const qh_image *image, qh_rect row,
                     uint8_t *inks);

#endif
