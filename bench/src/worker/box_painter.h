// Draws the boxes of a reduced frame, for a renderer that draws only text. It uses the library's
// `gpu` pipeline, which restores the renderer's GL state.
#ifndef BENCH_WORKER_BOX_PAINTER_H
#define BENCH_WORKER_BOX_PAINTER_H

#include "support/offscreen/offscreen.h"
#include "workload/frame.h"

/// A zero-initialized painter creates its objects when it first has a box to draw.
typedef struct bench_box_painter {
    qp_context *ctx;
    qp_gl *gl;
    qp_canvas *canvas;
} bench_box_painter;

/// `offscreen` is NULL for a renderer without GL, whose frames must have no `boxes`.
bool bench_box_painter_draw_boxes(bench_box_painter *painter, const qh_offscreen *offscreen,
                                  const bench_frame *frame, qh_error *error);
void bench_box_painter_release(bench_box_painter *painter);

#endif
