// Records text, sequences and rectangles as the draw commands of a frame. The caller has validated
// each placement, paint and rectangle. A call that fails adds nothing.
#ifndef QP_DRAW_RECORD_H
#define QP_DRAW_RECORD_H

#include "draw/frame.h"
#include "draw/sequence.h"

qp_status qp_record_text(qp_frame *frame, const qp_layout_view *layout,
                         const qp_placement *placement, const qp_paint *paint);
/// Works like qp_record_text(), in a time that depends only on the visible part once `layout` has
/// been indexed by an earlier call.
qp_status qp_record_retained_text(qp_frame *frame, const qp_layout *layout,
                                  const qp_placement *placement, const qp_paint *paint);
qp_status qp_record_sequence(qp_frame *frame, const qp_sequence *sequence,
                             const qp_placement *placement);
qp_status qp_record_rect(qp_frame *frame, qp_rect rect, qp_color color);

#endif
