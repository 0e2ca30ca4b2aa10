// Adds a text or a sequence to a collision set, as the boxes that qp_placement.collide specifies.
#ifndef QP_DRAW_COLLISION_SHAPE_H
#define QP_DRAW_COLLISION_SHAPE_H

#include "draw/frame.h"
#include "draw/sequence.h"

qp_status qp_frame_add_text_collider(qp_frame *frame, const qp_layout_view *layout,
                                     const qp_placement *placement, const qp_paint *paint);
qp_status qp_frame_add_sequence_collider(qp_frame *frame, const qp_sequence *sequence,
                                         const qp_placement *placement);

#endif
