// Evaluates the solid and gradient paints of COLRv1. pixman's own gradients do not suffice: they
// have no sweep between two angles, no stops outside 0..1, and only 16.16 transforms.
#ifndef QP_RASTER_GRADIENT_H
#define QP_RASTER_GRADIENT_H

#include "font/opentype_face.h"

/// Writes premultiplied ARGB words for the pixels of `box` to `pixels`, which must be zeroed.
/// `transform` maps font units to pixels. Only the RGB channels of `foreground` are used.
qp_status qp_fill_gradient(const qp_opentype_face *face, const qp_colr_paint *paint,
                           qp_affine transform, qp_color foreground, qp_ibox box, uint32_t *pixels);

#endif
