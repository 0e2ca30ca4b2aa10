// Converts a recorded frame to quads: sorts its commands, and looks their glyphs up in the atlas.
#ifndef QP_DRAW_EMIT_H
#define QP_DRAW_EMIT_H

#include "base/heap.h"
#include "draw/overlap_cache.h"
#include "draw/run_bitmaps.h"

/// The caches and scratch memory that are kept between frames. A zeroed state is empty.
typedef struct qp_emit_state {
    qp_overlap_cache overlap_cache;
    qp_run_bitmap_queue run_bitmaps;
    qp_heap sort_heap;
} qp_emit_state;

void qp_emit_state_release(qp_context *ctx, qp_emit_state *state);

/// Adds the quads of `frame` to the list builder of `atlas`, and leaves the last list pending.
qp_status qp_emit_frame(const qp_frame *frame, qp_atlas *atlas, qp_emit_state *state);

#endif
