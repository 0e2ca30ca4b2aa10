// Fades the edge of a bitmap over a radius, with the profile of a blurred distance field.
#ifndef QP_RASTER_BLUR_H
#define QP_RASTER_BLUR_H

#include "raster/bitmap_ops.h"

/// Replaces the coverage of `bitmap` by one that fades over `radius_px` to each side of its edge.
/// `radius_px` must be above 0.
qp_status qp_bitmap_blur(qp_font_library *library, qp_bitmap *bitmap, float radius_px);

#endif
