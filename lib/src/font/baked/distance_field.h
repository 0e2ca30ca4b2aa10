// The glyphs of a baked font whose pages hold signed distances instead of coverage.
#ifndef QP_FONT_BAKED_DISTANCE_FIELD_H
#define QP_FONT_BAKED_DISTANCE_FIELD_H

#include "font/baked/bitmap_font.h"

/// Lengths are in texels.
typedef struct qp_field_glyph {
    qp_bitmap texels; ///< The glyph's whole rectangle on its page.
    double left, top; ///< The offset of `texels` from the glyph's origin, y down.
    qp_dbox ink;      ///< A box around the glyph's edge, relative to its origin.
} qp_field_glyph;

/// `font` must be a distance field. `texels.width` of the result is 0 if `glyph` has no ink.
qp_field_glyph qp_get_field_glyph(const qp_bitmap_font *font, const qp_bitmap_glyph *glyph);

/// Returns the distance in texels that `value`, from 0 to 255, encodes. It is positive inside.
static inline float qp_decode_distance(const qp_distance_encoding *encoding, float value)
{
    return (value / UINT8_MAX - 0.5F) * encoding->range + encoding->middle;
}

/// The median of a multi-channel field's red, green and blue is the distance.
static inline float qp_compute_median(float a, float b, float c)
{
    const float min = a < b ? a : b, max = a < b ? b : a;
    return c < min ? min : c > max ? max : c;
}

#endif
