// Rasterizes a glyph of any kind of font to a bitmap.
#ifndef QP_RASTER_RASTERIZE_H
#define QP_RASTER_RASTERIZE_H

#include "font/bitmap.h"
#include "font/font.h"
#include "raster/params.h"

/// Returns the size to rasterize at for the level of detail `level_px`. The two differ only for a
/// baked font of bitmaps, which has no detail beyond its native size.
float qp_raster_get_level_size_px(const qp_raster_params *params, float level_px);

/// Returns an upper bound on the distance of any glyph's ink from its origin, on either axis.
float qp_raster_get_max_extent_px(const qp_raster_params *params);

/// Rasterizes `glyph_id`, shifted right by `phase` quarter pixels. `out->texels` is valid until the
/// next call on any font of the same context.
qp_status qp_rasterize_bitmap(const qp_raster_params *params, uint32_t glyph_id, int phase,
                              qp_bitmap *out);

#endif
