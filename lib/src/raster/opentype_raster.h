// Rasterizes the outlines, embedded bitmaps and color layers of a font with FreeType.
#ifndef QP_RASTER_OPENTYPE_RASTER_H
#define QP_RASTER_OPENTYPE_RASTER_H

#include "font/bitmap.h"
#include "font/opentype_face.h"
#include "raster/params.h"

/// Implements qp_rasterize_bitmap() for QP_FONT_KIND_OPENTYPE. `out` must be empty on entry.
qp_status qp_opentype_rasterize_glyph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                      qp_bitmap *out);

#endif
