#include "worker/box_painter.h"

static qp_status create_canvas(bench_box_painter *self, const qh_offscreen *offscreen)
{
    const qp_gl_desc desc = {qh_offscreen_get_info(offscreen)->get_proc_address,
                             .pipeline = QP_PIPELINE_GPU};
    qp_status status = qp_context_create(nullptr, &self->ctx);
    if (status == QP_OK)
        status = qp_gl_create(self->ctx, &desc, &self->gl);
    return status == QP_OK
               ? qp_canvas_create(self->ctx, qp_gl_renderer(self->gl), nullptr, &self->canvas)
               : status;
}

bool bench_box_painter_draw_boxes(bench_box_painter *painter, const qh_offscreen *offscreen,
                                  const bench_frame *frame, qh_error *error)
{
    if (!frame->boxes.count)
        return true;
    qp_status status = painter->canvas ? QP_OK : create_canvas(painter, offscreen);
    if (status == QP_OK)
        status = qp_frame_begin(painter->canvas, &frame->params.view);
    for (size_t i = 0; i < frame->boxes.count && status == QP_OK; i++)
        status =
            qp_draw_rect(painter->canvas, frame->boxes.items[i].rect, frame->boxes.items[i].color);
    if (status == QP_OK)
        status = qp_frame_end(painter->canvas);
    return status == QP_OK ||
           qh_fail(error, "cannot draw the boxes: %s", qp_context_error(painter->ctx));
}

void bench_box_painter_release(bench_box_painter *painter)
{
    qp_canvas_destroy(painter->canvas);
    qp_gl_destroy(painter->gl);
    qp_context_destroy(painter->ctx);
}
