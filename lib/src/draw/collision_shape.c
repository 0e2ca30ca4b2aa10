#include "draw/collision_shape.h"

/// Returns `box` expanded by `margin_px`, converted from layout space to texel space.
static qp_dbox convert_to_texels(qp_fbox box, double margin_px, double pixel_ratio)
{
    const qp_dbox expanded = qp_dbox_expand(qp_dbox_from_fbox(box), margin_px);
    return (qp_dbox){expanded.left * pixel_ratio, expanded.top * pixel_ratio,
                     expanded.right * pixel_ratio, expanded.bottom * pixel_ratio};
}

qp_status qp_frame_add_text_collider(qp_frame *frame, const qp_layout_view *layout,
                                     const qp_placement *placement, const qp_paint *paint)
{
    QP_TRY(qp_collision_set_add_collider(frame->ctx, &frame->collisions, placement->priority, true,
                                         1));
    qp_draw_state state;
    if (!qp_draw_state_init_unrounded(&frame->view, placement, layout->bounds, &state))
        return QP_OK;
    const double pixel_ratio = frame->view.pixel_ratio;
    const float box_margin = paint->box_color.a ? paint->box_padding_px : 0;
    const float outline_px = paint->outline_color.a ? paint->outline_px : 0;
    const qp_dbox box = qp_dbox_intersect(
        convert_to_texels(qp_fbox_from_rect(layout->bounds),
                          box_margin > outline_px ? box_margin : outline_px, pixel_ratio),
        state.clip);
    if (!qp_dbox_is_empty(box) && (layout->glyph_count > 0 || paint->box_color.a))
        qp_collision_set_add_box(
            &frame->collisions, &state,
            qp_dbox_expand(box, placement->collision_padding_px * pixel_ratio));
    return QP_OK;
}

qp_status qp_frame_add_sequence_collider(qp_frame *frame, const qp_sequence *sequence,
                                         const qp_placement *placement)
{
    QP_TRY(qp_collision_set_add_collider(frame->ctx, &frame->collisions, placement->priority,
                                         !sequence->is_rejected, sequence->boxes.count));
    qp_draw_state state;
    if (sequence->is_rejected ||
        !qp_draw_state_init_unrounded(&frame->view, placement, (qp_rect){}, &state))
        return QP_OK;
    const double pixel_ratio = frame->view.pixel_ratio;
    for (size_t i = 0; i < sequence->boxes.count; i++) {
        const qp_sequence_box *box = &sequence->boxes.items[i];
        const qp_draw_state glyph_state = qp_draw_state_transform_glyph(
            &state, sequence->glyphs.items[box->glyph_index].pose.matrix, pixel_ratio);
        qp_collision_set_add_box(
            &frame->collisions, &glyph_state,
            convert_to_texels(box->box, placement->collision_padding_px, pixel_ratio));
    }
    return QP_OK;
}
