// Rasterizes the glyphs of a baked font from its pages.
#ifndef QP_RASTER_BAKED_RASTER_H
#define QP_RASTER_BAKED_RASTER_H

#include "font/bitmap.h"
#include "raster/params.h"

/// Implements qp_rasterize_bitmap() for QP_FONT_KIND_BAKED.
qp_status qp_baked_rasterize_glyph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                   qp_bitmap *out);

#endif
