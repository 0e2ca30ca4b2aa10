// The solid and gradient paints of COLRv1, for the reference renderer.
#ifndef QH_REFERENCE_PAINT_FILL_H
#define QH_REFERENCE_PAINT_FILL_H

#include "reference/paint_table.h"

#include <pixman.h>

/// Writes the paint at `offset`, of a format from 2 to 9, to every pixel of the ARGB `image`.
/// `transform` maps font units to the pixels of `image`.
void qh_paint_fill_image(const qh_paint_table *table, size_t offset,
                         const pixman_f_transform_t *transform, qp_color foreground,
                         pixman_image_t *image);

#endif
