// The reference renderer's glyph images, and the operations that derive one from another.
#ifndef QH_REFERENCE_GLYPH_BITMAP_H
#define QH_REFERENCE_GLYPH_BITMAP_H

#include "reference/polygon.h"

/// The em of a distance field, in texels, and the largest distance that it holds.
static constexpr int QH_SDF_SIZE_PX = 64;
static constexpr int QH_SDF_SPREAD = QP_FIELD_SPREAD;
/// The edge of a distance field is traced in a bitmap with this many samples per texel and axis.
static constexpr int QH_SDF_OVERSAMPLING = 3;

/// A zeroed value is a glyph with no ink. Each array has one element per texel, row by row.
typedef struct qh_glyph_bitmap {
    qh_rect rect;      ///< The texels, relative to the glyph's origin, with y down.
    int channel_count; ///< 1 for coverage, or 4 for premultiplied RGBA.
    uint8_t *texels;
    /// The levels by which a correct implementation may differ. NULL if all texels are exact.
    uint8_t *errors;
    float *distances; ///< A distance field has these, positive inside, instead of `texels`.
} qh_glyph_bitmap;

typedef enum qh_resampling {
    QH_RESAMPLE_NEAREST,
    QH_RESAMPLE_AREA,   ///< A texel is the mean of the source area that it covers.
    QH_RESAMPLE_LINEAR, ///< The same when shrinking, and linear interpolation when enlarging.
} qh_resampling;

qh_glyph_bitmap qh_glyph_bitmap_create(qh_rect rect, int channel_count);

/// Copies texels whose rows are `stride` bytes apart. The result is zeroed if all texels are 0.
qh_glyph_bitmap qh_glyph_bitmap_copy(qh_rect rect, int channel_count, const uint8_t *texels,
                                     ptrdiff_t stride);

/// Frees the arrays and zeroes `bitmap`.
void qh_glyph_bitmap_free(qh_glyph_bitmap *bitmap);

/// Returns the last channel of the texel at (`x`, `y`) from the glyph's origin, or 0 outside.
int qh_glyph_bitmap_get_alpha(const qh_glyph_bitmap *bitmap, int x, int y);

// The following functions replace `bitmap`, and leave a glyph with no ink unchanged.

/// Scales about the glyph's origin, and then shifts right by `shift_px`.
void qh_glyph_bitmap_resample(qh_glyph_bitmap *bitmap, double scale, double shift_px,
                              qh_resampling resampling);

void qh_glyph_bitmap_extract_alpha(qh_glyph_bitmap *bitmap);

/// Dilates the alpha by `radius_px`. This is the outline of a glyph that has no contours.
void qh_glyph_bitmap_dilate(qh_glyph_bitmap *bitmap, double radius_px);

/// Replaces the coverage of `contours` by that of all points within `radius_px` of them. `stroked`
/// is FreeType's stroked border, which only widens the errors along the rim.
void qh_glyph_bitmap_offset_contours(qh_glyph_bitmap *bitmap, const qh_polygon *contours,
                                     double radius_px, const qh_glyph_bitmap *stroked);

/// Converts coverage at QH_SDF_SIZE_PX * QH_SDF_OVERSAMPLING pixels per em to a distance field,
/// whose distances are clamped to `range` texels.
void qh_glyph_bitmap_convert_to_sdf(qh_glyph_bitmap *bitmap, int range);

#endif
