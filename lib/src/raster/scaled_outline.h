// Loads, strokes and renders a glyph's outline at one size. The outlines are cached, since each
// subpixel phase and each pass of a text needs the same one.
#ifndef QP_RASTER_SCALED_OUTLINE_H
#define QP_RASTER_SCALED_OUTLINE_H

#include "font/bitmap.h"
#include "raster/params.h"

/// Rasterizes `glyph_id` of an OpenType face, which must have no color layers, and applies
/// `params->outline_px`. `out` must be empty on entry.
qp_status qp_rasterize_plain_outline(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                     qp_bitmap *out);

#endif
