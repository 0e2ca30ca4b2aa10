// Reduces one text item of a scene to primitives: lays it out, anchors it, and places its segments
// on lines or on a path.
#ifndef QH_RENDER_TEXT_REDUCTION_H
#define QH_RENDER_TEXT_REDUCTION_H

#include "render/reduced_frame.h"

/// Appends the primitives of `item`. `transform` has its origin at the item's projected position.
bool qh_reduce_text_item(qh_reduced_frame *frame, const qh_item *item, qh_text_transform transform);

#endif
