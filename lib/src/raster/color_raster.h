// Rasterizes COLRv1 glyphs: FreeType covers their outlines, and pixman composites their layers.
#ifndef QP_RASTER_COLOR_RASTER_H
#define QP_RASTER_COLOR_RASTER_H

#include "font/bitmap.h"
#include "raster/params.h"

/// Draws `glyph_id`, for which qp_color_glyph.has_paint_graph must be true, as RGBA.
qp_status qp_rasterize_paint_graph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                   qp_bitmap *out);

#endif
