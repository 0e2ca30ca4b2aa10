// The reference renderer's drawing of sequence items, whose glyphs follow paths or have matrices.
#ifndef QH_REFERENCE_SEQUENCE_TEXT_H
#define QH_REFERENCE_SEQUENCE_TEXT_H

#include "reference/painter.h"

/// `item_transform` has its origin at the item's position.
bool qh_painter_draw_sequence_text(qh_reference_painter *painter, const qh_item *item,
                                   qh_transform item_transform);

#endif
