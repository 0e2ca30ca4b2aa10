// A run bitmap is one atlas image of a rectangle of the view, in which the CPU has blended all that
// consecutive commands draw there. One white quad draws it. The `string` strategy uses them.
#ifndef QP_DRAW_RUN_BITMAPS_H
#define QP_DRAW_RUN_BITMAPS_H

#include "compositor/tile.h"
#include "compositor/tiler.h"
#include "draw/sprites.h"

/// Collects commands, and emits their run bitmaps. A zeroed queue is ready for
/// qp_run_bitmap_queue_reset().
typedef struct qp_run_bitmap_queue {
    qp_atlas *atlas;
    qp_sprite_converter converter;
    bool depth_test; ///< All queued commands have this state and this `depth`.
    float depth;
    qp_tiler tiler;
    qp_tile tile;
} qp_run_bitmap_queue;

void qp_run_bitmap_queue_release(qp_context *ctx, qp_run_bitmap_queue *queue);

/// Discards the queued commands, and selects the caches for the following ones.
void qp_run_bitmap_queue_reset(qp_run_bitmap_queue *queue, qp_atlas *atlas,
                               qp_overlap_cache *overlap_cache);

/// Queues `command` or, unless `pass` is NULL, the pass that it begins. If that must be drawn
/// without run bitmaps, the function sets `*is_queued` to false and flushes the queue instead.
qp_status qp_run_bitmap_queue_add(qp_run_bitmap_queue *queue, const qp_frame *frame,
                                  const qp_draw_command *command, const qp_translucent_pass *pass,
                                  bool *is_queued);

/// Emits the quads of the queued commands.
qp_status qp_run_bitmap_queue_flush(qp_run_bitmap_queue *queue);

#endif
