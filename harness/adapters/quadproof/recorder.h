// Records the items of an adapter frame on a canvas, and retains those that do not change.
#ifndef QH_ADAPTERS_QUADPROOF_RECORDER_H
#define QH_ADAPTERS_QUADPROOF_RECORDER_H

#include "support/memory.h"

#include <quadproof/adapter.h>
#include <quadproof/canvas.h>

/// The owner sets the first three members, and zeroes the others.
typedef struct qh_recorder {
    qp_context *ctx;
    qp_font **fonts; ///< The main font, followed by the extra fonts.
    qp_mode mode;

    QH_ARRAY(qp_span) spans; ///< The spans of the current item.
    uint64_t content_id;     ///< The content that either `labels` or `sequence` holds, or 0.
    QH_ARRAY(qp_label *) labels;
    bool has_moved_labels; ///< The placements of `labels` include the last frame's transform.
    qp_sequence *sequence;
} qh_recorder;

/// Opens a frame of `canvas` and adds the items of `frame`.
qp_status qh_recorder_record_frame(qh_recorder *recorder, qp_canvas *canvas,
                                   const qp_adapter_frame *frame);

/// Destroys `ctx`, frees the retained items and zeroes all but `fonts` and `mode`.
void qh_recorder_clear(qh_recorder *recorder);

#endif
