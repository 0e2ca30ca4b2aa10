// Dilates a glyph's coverage by a disc, which produces the bitmaps of outlined text.
#ifndef QP_RASTER_DILATE_H
#define QP_RASTER_DILATE_H

#include "raster/bitmap_ops.h"

/// Dilates `bitmap` by `radius_px`. `border` may be NULL. Otherwise it supplies the exact edge of
/// the dilated shape, and only texels that lie entirely inside the shape are added to it.
qp_status qp_bitmap_dilate(qp_font_library *library, qp_bitmap *bitmap, float radius_px,
                           const qp_bitmap *border);

#endif
