// Scales a glyph bitmap with a separable box filter.
#ifndef QP_RASTER_RESAMPLE_H
#define QP_RASTER_RESAMPLE_H

#include "raster/bitmap_ops.h"

typedef enum qp_resample_filter {
    QP_RESAMPLE_AREA,    ///< Each output texel is the mean of the source area that it covers.
    QP_RESAMPLE_SMOOTH,  ///< Minification averages the area, and magnification is bilinear.
    QP_RESAMPLE_NEAREST, ///< Each output texel is the source texel under its center.
} qp_resample_filter;

/// Scales `bitmap` about the glyph's origin, and then shifts it right by `shift_px`.
qp_status qp_bitmap_resample(qp_font_library *library, qp_bitmap *bitmap, double scale,
                             double shift_px, qp_resample_filter filter);

#endif
