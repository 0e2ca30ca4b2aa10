// The reference renderer's drawing of text in straight lines, with its box and decorations.
#ifndef QH_REFERENCE_STRAIGHT_TEXT_H
#define QH_REFERENCE_STRAIGHT_TEXT_H

#include "reference/painter.h"

/// `item_transform` has its origin at the item's position.
bool qh_painter_draw_straight_text(qh_reference_painter *painter, const qh_item *item,
                                   qh_transform item_transform);

/// Applies the anchor and offset of `placement` to a layout with `bounds`.
qh_transform qh_compute_layout_origin(const qp_placement *placement, qh_transform item_transform,
                                      qp_rect bounds, double pixel_ratio);

#endif
