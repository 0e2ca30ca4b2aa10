// The result of a comparison for each pixel.
#ifndef QH_COMPARE_DIFF_MASK_H
#define QH_COMPARE_DIFF_MASK_H

#include <stddef.h>
#include <stdint.h>

/// The result of comparing one pixel.
typedef enum qh_diff_class {
    QH_DIFF_EQUAL,
    QH_DIFF_TOLERATED, ///< The pixel differs within its tolerance.
    QH_DIFF_FAILING,   ///< The pixel exceeds its tolerance, or exists in only one image.
    QH_DIFF_IGNORED,
} qh_diff_class;

/// A qh_diff_class for each pixel of the smallest rectangle that contains both images.
typedef struct qh_diff_mask {
    int width, height;
    uint8_t *values; ///< The caller frees `values`.
} qh_diff_mask;

static inline uint8_t *qh_diff_mask_get_row(const qh_diff_mask *mask, int y)
{
    return mask->values + (size_t)y * (size_t)mask->width;
}

#endif
