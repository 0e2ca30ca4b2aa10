// The blurred shadow of a glyph that has no distance field, or whose blur exceeds that field.
#ifndef QH_REFERENCE_BLURRED_BITMAP_H
#define QH_REFERENCE_BLURRED_BITMAP_H

#include "reference/glyph_bitmap.h"

/// Replaces the coverage in `bitmap` by one that fades over `radius_px` to each side of its edge.
void qh_glyph_bitmap_blur(qh_glyph_bitmap *bitmap, double radius_px);

#endif
