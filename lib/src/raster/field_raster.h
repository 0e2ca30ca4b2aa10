// Converts a glyph of a distance-field font to coverage, at any size.
#ifndef QP_RASTER_FIELD_RASTER_H
#define QP_RASTER_FIELD_RASTER_H

#include "font/baked/distance_field.h"
#include "raster/bitmap_ops.h"

/// Rasterizes `glyph` of `font` with `scale` pixels per texel, shifted right by `shift_px`.
qp_status qp_rasterize_field_glyph(qp_font_library *library, const qp_bitmap_font *font,
                                   const qp_bitmap_glyph *glyph, double scale, double shift_px,
                                   qp_bitmap *out);

#endif
