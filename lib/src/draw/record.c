#include "draw/record.h"
#include "draw/collision_shape.h"
#include "draw/cull_volume.h"
#include "draw/glyph_recorder.h"

static qp_dbox expand_rect(qp_rect rect, double margin)
{
    return qp_dbox_expand(qp_dbox_from_rect(rect), margin);
}

/// The destination of the rectangles of one decoration.
typedef struct decoration_recorder {
    qp_frame *frame;
    const qp_draw_state *state;
    const qp_paint_pass *pass;
    qp_status status;
} decoration_recorder;

static bool record_decoration_rect(void *user_data, qp_rect rect, qp_color color)
{
    decoration_recorder *recorder = user_data;
    const qp_paint_pass *pass = recorder->pass;
    const qp_dbox box = expand_rect(rect, pass->outline_px);
    recorder->status =
        pass->blur_px > 0
            ? qp_frame_add_blurred_box(recorder->frame, *recorder->state, box, pass->blur_px, color)
            : qp_frame_add_box(recorder->frame, recorder->state, box, color);
    return recorder->status == QP_OK;
}

/// Returns whether the axes of `placement` are those of the framebuffer, at any scale.
static bool is_axis_aligned(const qp_placement *placement)
{
    return (placement->space == QP_SPACE_SCREEN || placement->space == QP_SPACE_WORLD) &&
           fmodf(placement->rotate_deg, 360) == 0;
}

static qp_status record_decoration(qp_frame *frame, const qp_placement *placement,
                                   qp_draw_state state, const qp_decoration *decoration,
                                   const qp_paint_pass *pass)
{
    decoration_recorder recorder = {frame, &state, pass, QP_OK};
    qp_decoration_raster_desc desc = {
        .scale = state.scale * frame->view.pixel_ratio,
        .color = qp_paint_pass_get_color(pass, decoration->has_color, decoration->color),
        .fill_rect = record_decoration_rect,
        .user_data = &recorder};
    // Cells are snapped to pixels even in scaled text, because filtered edges would leave seams.
    if ((decoration->background || decoration->code_point) && is_axis_aligned(placement)) {
        desc.offset_x_px = state.origin.x - qp_round_half_up(state.origin.x);
        desc.offset_y_px = state.origin.y - qp_round_half_up(state.origin.y);
        qp_draw_state_translate(&state, -desc.offset_x_px / state.scale,
                                -desc.offset_y_px / state.scale);
    }
    qp_decoration_rasterize(decoration, &desc);
    return recorder.status;
}

/// Records the strike-throughs of `layout` if `strike_through` is set, and else its underlines and
/// box-drawing characters.
static qp_status record_decorations(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                                    const qp_layout_view *layout, const qp_paint_pass *pass,
                                    bool strike_through)
{
    for (size_t i = 0; recorder->traversal == QP_TRAVERSAL_INK && i < layout->decoration_count;
         i++) {
        const qp_decoration *decoration = &layout->decorations[i];
        if (!decoration->background && decoration->strike_through == strike_through)
            QP_TRY(
                record_decoration(recorder->frame, recorder->placement, *state, decoration, pass));
    }
    return QP_OK;
}

static bool is_pass_translucent(const qp_layout_view *layout, const qp_paint_pass *pass)
{
    for (size_t i = 0; pass->is_fill && i < layout->run_count; i++)
        if (layout->runs[i].has_color && qp_color_is_translucent(layout->runs[i].color))
            return true;
    return qp_color_is_translucent(pass->color);
}

static qp_status record_paint_pass(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                                   const qp_layout_view *layout, const qp_paint_pass *pass)
{
    qp_draw_state offset_state;
    if (pass->offset_x_px != 0 || pass->offset_y_px != 0) {
        const double pixel_ratio = recorder->frame->view.pixel_ratio;
        offset_state = *state;
        qp_draw_state_translate(&offset_state, pass->offset_x_px * pixel_ratio,
                                pass->offset_y_px * pixel_ratio);
        state = &offset_state;
    }
    const qp_placement *placement = recorder->placement;
    if (placement->mode != QP_MODE_SOLID && is_pass_translucent(layout, pass))
        QP_TRY(qp_frame_begin_pass(recorder->frame,
                                   placement->mode == QP_MODE_BITMAP && pass->blur_px == 0 &&
                                       !qp_layout_needs_level_of_detail(state, layout),
                                   placement->clipped));
    QP_TRY(record_decorations(recorder, state, layout, pass, false));
    QP_TRY(qp_record_runs(recorder, state, layout, pass));
    QP_TRY(record_decorations(recorder, state, layout, pass, true));
    if (recorder->frame->is_pass_open)
        qp_frame_end_pass(recorder->frame);
    return QP_OK;
}

static qp_status record_box_and_passes(qp_frame *frame, const qp_draw_state *state,
                                       const qp_layout_view *layout, const qp_placement *placement,
                                       const qp_paint *paint)
{
    qp_paint_pass passes[QP_MAX_PAINT_PASSES];
    const size_t pass_count = qp_paint_get_passes(paint, passes);
    for (qp_traversal kind = QP_TRAVERSAL_SIDE_FACES;
         placement->mode == QP_MODE_SOLID && kind < QP_TRAVERSAL_INK; kind++)
        QP_TRY(
            record_paint_pass(&(qp_glyph_recorder){frame, placement, kind}, state, layout, passes));
    if (paint->box_color.a > 0)
        QP_TRY(qp_frame_add_box(frame, state, expand_rect(layout->bounds, paint->box_padding_px),
                                paint->box_color));
    for (size_t i = 0; i < layout->decoration_count; i++)
        if (layout->decorations[i].background)
            QP_TRY(record_decoration(frame, placement, *state, &layout->decorations[i],
                                     &passes[pass_count - 1]));
    for (size_t i = 0; i < pass_count; i++)
        QP_TRY(record_paint_pass(&(qp_glyph_recorder){frame, placement, QP_TRAVERSAL_INK}, state,
                                 layout, &passes[i]));
    return QP_OK;
}

/// Records those glyphs from `first` up to `end` that belong to the pass `pass_index`. Where the
/// sequence's z axis matters, only consecutive glyphs in one plane can be one shape, or one fade.
/// `*fade_matrix` is that of the first glyph of the open fade, or NULL.
static qp_status record_sequence_pass(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                                      const qp_sequence_glyph *first, const qp_sequence_glyph *end,
                                      uint8_t pass_index, const float **fade_matrix)
{
    const uint8_t fade_opacity = recorder->frame->fade_opacity;
    const qp_space space = recorder->placement->space;
    const bool has_z_axis = space == QP_SPACE_BILLBOARD || space == QP_SPACE_PLANE;
    const float *plane_matrix = nullptr;
    for (const qp_sequence_glyph *glyph = first; glyph < end; glyph++) {
        if (glyph->pass_index != pass_index || glyph->pose.color.a == 0)
            continue;
        if (fade_opacity && has_z_axis &&
            !(*fade_matrix && qp_are_matrices_coplanar(*fade_matrix, glyph->pose.matrix))) {
            QP_TRY(qp_frame_begin_fade(recorder->frame, fade_opacity, false));
            *fade_matrix = glyph->pose.matrix;
            plane_matrix = nullptr;
        }
        if (!plane_matrix ||
            (has_z_axis && !qp_are_matrices_coplanar(plane_matrix, glyph->pose.matrix))) {
            qp_frame_end_pass(recorder->frame);
            QP_TRY(qp_frame_begin_pass(recorder->frame, false, false));
            plane_matrix = glyph->pose.matrix;
        }
        QP_TRY(qp_record_sequence_glyph(recorder, state, glyph));
    }
    qp_frame_end_pass(recorder->frame);
    return QP_OK;
}

static qp_status record_sequence_glyphs(const qp_glyph_recorder *recorder,
                                        const qp_draw_state *state, const qp_sequence *sequence)
{
    const qp_sequence_glyph *glyphs = sequence->glyphs.items;
    const bool is_faded = recorder->frame->fade_opacity && sequence->group_ends.count > 0;
    if (!(sequence->is_translucent || is_faded) || recorder->placement->mode == QP_MODE_SOLID) {
        for (size_t i = 0; i < sequence->glyphs.count; i++)
            QP_TRY(qp_record_sequence_glyph(recorder, state, &glyphs[i]));
        return QP_OK;
    }
    const float *fade_matrix = nullptr;
    for (size_t i = 0, start = 0; i < sequence->group_ends.count; i++) {
        const size_t end = sequence->group_ends.items[i];
        for (uint8_t pass_index = 0; pass_index < QP_MAX_PAINT_PASSES; pass_index++)
            QP_TRY(record_sequence_pass(recorder, state, glyphs + start, glyphs + end, pass_index,
                                        &fade_matrix));
        start = end;
    }
    return QP_OK;
}

/// Fails if `placement` conflicts with the view, or with a box, an outline or a shadow.
static qp_status check_placement_conflicts(const qp_frame *frame, const qp_placement *placement,
                                           bool has_effects)
{
    if (placement->space != QP_SPACE_SCREEN &&
        (qp_matrix_is_zero(frame->view.view) || qp_matrix_is_zero(frame->view.projection)))
        return qp_fail(frame->ctx, QP_ERR_ARGUMENT,
                       "text in world space needs the view and projection matrices of qp_view");
    if (placement->mode == QP_MODE_SOLID && has_effects)
        return qp_fail(frame->ctx, QP_ERR_ARGUMENT,
                       "solid text cannot have a box, an outline or a shadow");
    return QP_OK;
}

/// The sizes of a frame before a text or a sequence is recorded.
typedef struct frame_checkpoint {
    size_t command_count, collider_count;
} frame_checkpoint;

static frame_checkpoint get_checkpoint(const qp_frame *frame)
{
    return (frame_checkpoint){frame->commands.count, frame->collisions.colliders.count};
}

static uint8_t compute_opacity(const qp_placement *placement)
{
    return placement->transparency == 0
               ? UINT8_MAX
               : (uint8_t)qp_round_half_up((1.0 - placement->transparency) * UINT8_MAX);
}

/// Applies the transparency of `placement`, and the last collider if it has one, to new commands.
static qp_status begin_item(qp_frame *frame, const qp_placement *placement)
{
    const uint8_t opacity = compute_opacity(placement);
    frame->collider_number = placement->collide ? (uint32_t)frame->collisions.colliders.count : 0;
    return opacity < UINT8_MAX ? qp_frame_begin_fade(frame, opacity, placement->clipped) : QP_OK;
}

/// Returns `status`. If that is a failure, the frame is restored to `checkpoint`.
static qp_status end_item(qp_frame *frame, frame_checkpoint checkpoint, qp_status status)
{
    frame->collider_number = 0;
    if (status != QP_OK) {
        qp_frame_truncate(frame, checkpoint.command_count);
        qp_collision_set_truncate(&frame->collisions, checkpoint.collider_count);
    } else if (frame->fade_opacity) {
        qp_frame_end_fade(frame);
    }
    return status;
}

/// Stores in `*out` a view of `layout` without most of what `state` and `paint` leave invisible.
static qp_status cull_layout(qp_frame *frame, const qp_layout *layout, const qp_draw_state *state,
                             const qp_paint *paint, qp_layout_view *out)
{
    constexpr double RASTER_MARGIN_TEXELS = 6; // This covers hinting, rounding and filtering.
    const double ratio = frame->view.pixel_ratio;
    const double margin = paint->outline_px + 2 * paint->shadow_blur_px +
                          fabsf(paint->shadow_x_px) + fabsf(paint->shadow_y_px) +
                          (RASTER_MARGIN_TEXELS + 1 / state->scale) / ratio;
    const qp_dbox box = qp_compute_visible_box(&frame->view, state);
    return qp_cull_layout(layout,
                          qp_dbox_expand((qp_dbox){box.left / ratio, box.top / ratio,
                                                   box.right / ratio, box.bottom / ratio},
                                         margin),
                          &frame->cull_scratch, out);
}

/// `source` is NULL, or the layout whose view is `layout` if that is to be culled.
static qp_status record_text(qp_frame *frame, const qp_layout_view *layout, const qp_layout *source,
                             const qp_placement *placement, const qp_paint *paint)
{
    QP_TRY(check_placement_conflicts(
        frame, placement, paint->box_color.a || paint->outline_color.a || paint->shadow_color.a));
    const frame_checkpoint checkpoint = get_checkpoint(frame);
    if (placement->collide)
        QP_TRY(qp_frame_add_text_collider(frame, layout, placement, paint));
    qp_draw_state state;
    if (compute_opacity(placement) == 0 ||
        !qp_draw_state_init(&frame->view, placement, layout->bounds, &state))
        return QP_OK;
    qp_layout_view visible;
    qp_status status = begin_item(frame, placement);
    if (status == QP_OK && source)
        status = cull_layout(frame, source, &state, paint, &visible);
    if (status == QP_OK)
        status = record_box_and_passes(frame, &state, source ? &visible : layout, placement, paint);
    return end_item(frame, checkpoint, status);
}

qp_status qp_record_text(qp_frame *frame, const qp_layout_view *layout,
                         const qp_placement *placement, const qp_paint *paint)
{
    return record_text(frame, layout, nullptr, placement, paint);
}

qp_status qp_record_retained_text(qp_frame *frame, const qp_layout *layout,
                                  const qp_placement *placement, const qp_paint *paint)
{
    // The sides of solid text reach beyond its plane.
    const bool should_cull = qp_layout_is_worth_culling(layout) && placement->mode != QP_MODE_SOLID;
    return record_text(frame, &layout->view, should_cull ? layout : nullptr, placement, paint);
}

qp_status qp_record_sequence(qp_frame *frame, const qp_sequence *sequence,
                             const qp_placement *placement)
{
    QP_TRY(check_placement_conflicts(frame, placement, sequence->has_effects));
    if (placement->clipped)
        return qp_fail(frame->ctx, QP_ERR_ARGUMENT, "a sequence cannot be clipped");
    const frame_checkpoint checkpoint = get_checkpoint(frame);
    if (placement->collide)
        QP_TRY(qp_frame_add_sequence_collider(frame, sequence, placement));
    qp_draw_state state;
    if (sequence->is_rejected || compute_opacity(placement) == 0 ||
        !qp_draw_state_init(&frame->view, placement, (qp_rect){}, &state))
        return QP_OK;
    qp_status status = begin_item(frame, placement);
    for (qp_traversal kind = placement->mode == QP_MODE_SOLID ? QP_TRAVERSAL_SIDE_FACES
                                                              : QP_TRAVERSAL_INK;
         status == QP_OK && kind <= QP_TRAVERSAL_INK; kind++)
        status =
            record_sequence_glyphs(&(qp_glyph_recorder){frame, placement, kind}, &state, sequence);
    return end_item(frame, checkpoint, status);
}

qp_status qp_record_rect(qp_frame *frame, qp_rect rect, qp_color color)
{
    qp_draw_state state;
    qp_draw_state_init(&frame->view, &(qp_placement){}, (qp_rect){}, &state);
    return qp_frame_add_box(frame, &state, expand_rect(rect, 0), color);
}
