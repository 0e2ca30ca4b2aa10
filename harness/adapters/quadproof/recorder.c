#include "recorder.h"

#include <math.h>
#include <string.h>

static float convert_to_radians(float degrees)
{
    return degrees * (float)M_PI / 180;
}

static bool has_transform(const qp_adapter_frame *frame)
{
    return frame->offset_x_px != 0 || frame->offset_y_px != 0 || frame->rotate_deg != 0;
}

static qp_view get_view(const qp_adapter_frame *frame)
{
    qp_view view = {
        .width_px = frame->width_px,
        .height_px = frame->height_px,
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .projection = {[0] = 2 / (float)frame->width_px,
                       [5] = -2 / (float)frame->height_px,
                       [10] = -1,
                       [12] = -1,
                       [13] = 1,
                       [15] = 1},
    };
    if (frame->view) {
        memcpy(view.view, frame->view, sizeof view.view);
        memcpy(view.projection, frame->projection, sizeof view.projection);
    }
    return view;
}

// Only world text is depth-tested. Its position is rounded to a pixel, so the fraction moves to the
// offset, which rotates with the text.
static void move_to_world(qp_placement *placement, float depth)
{
    const float x = floorf(placement->x), y = floorf(placement->y);
    const float dx = placement->x - x, dy = placement->y - y;
    const float radians = convert_to_radians(placement->rotate_deg);
    placement->space = QP_SPACE_WORLD;
    placement->x = x;
    placement->y = y;
    placement->z = -depth;
    placement->offset_x_px = dx * cosf(radians) + dy * sinf(radians);
    placement->offset_y_px = dy * cosf(radians) - dx * sinf(radians);
}

static qp_placement get_placement(const qh_recorder *self, const qp_adapter_frame *frame,
                                  const qp_adapter_item *item)
{
    qp_placement placement = {.x = item->x + frame->offset_x_px,
                              .y = item->y + frame->offset_y_px,
                              .rotate_deg = item->rotate_deg + frame->rotate_deg,
                              .mode = self->mode};
    if (frame->rotate_deg != 0) {
        const float radians = convert_to_radians(frame->rotate_deg);
        placement.x = frame->offset_x_px + item->x * cosf(radians) - item->y * sinf(radians);
        placement.y = frame->offset_y_px + item->x * sinf(radians) + item->y * cosf(radians);
    }
    if (frame->view) {
        placement.space = QP_SPACE_WORLD;
        placement.z = item->depth;
    } else if (frame->depth_test) {
        move_to_world(&placement, item->depth);
    }
    return placement;
}

// The result's spans are valid until the next call.
static qp_text get_text(qh_recorder *self, const qp_adapter_item *item)
{
    self->spans.count = 0;
    for (size_t i = 0; i < item->span_count; i++)
        *qh_array_push(&self->spans) =
            (qp_span){item->spans[i].start, item->spans[i].end, .color = item->spans[i].color};
    return (qp_text){.utf8 = item->utf8,
                     .font = self->fonts[item->font],
                     .size_px = item->size_px,
                     .spans = item->span_count ? self->spans.items : nullptr,
                     .span_count = item->span_count};
}

// The paint has the box if the library measures it. Any other box is a rectangle.
static qp_paint get_paint(const qp_adapter_item *item)
{
    return (qp_paint){.color = item->color,
                      .box_color = item->box_padding_px != 0 ? item->box_color : (qp_color){},
                      .box_padding_px = item->box_padding_px,
                      .outline_color = item->outline_color,
                      .outline_px = item->outline_px,
                      .shadow_color = item->shadow_color,
                      .shadow_x_px = item->shadow_x_px,
                      .shadow_y_px = item->shadow_y_px};
}

static qp_status add_to_sequence(qh_recorder *self, const qp_adapter_item *item)
{
    const qp_text text = get_text(self, item);
    qp_layout *layout = nullptr;
    qp_status status = qp_layout_create(self->ctx, &text, &layout);
    if (status != QP_OK)
        return status;
    const qp_layout_view *view = qp_layout_get(layout);
    qp_glyph_pose *poses = qh_alloc(view->glyph_count + 1, sizeof *poses);
    const float radians = convert_to_radians(item->rotate_deg);
    const float cosine = cosf(radians), sine = sinf(radians);
    for (size_t i = 0; i < view->glyph_count; i++) {
        const float x = roundf(view->glyphs[i].x), y = roundf(view->glyphs[i].y);
        poses[i] = (qp_glyph_pose){{cosine, sine, [4] = -sine, cosine, [10] = 1,
                                    [12] = item->x + x * cosine - y * sine,
                                    item->y + x * sine + y * cosine, [15] = 1},
                                   item->color};
    }
    status = qp_sequence_add_glyphs(self->sequence, layout, poses);
    free(poses);
    qp_layout_destroy(layout);
    return status;
}

static qp_status add_label(qh_recorder *self, const qp_adapter_frame *frame,
                           const qp_adapter_item *item)
{
    const qp_text text = get_text(self, item);
    const qp_placement placement = get_placement(self, frame, item);
    const qp_paint paint = get_paint(item);
    return qp_label_create(self->ctx, &text, &placement, &paint, qh_array_push(&self->labels));
}

// A sequence rotates as a whole, but holds only glyphs with a color each.
static bool suits_sequence(const qp_adapter_frame *frame)
{
    for (size_t i = 0; i < frame->item_count; i++) {
        const qp_adapter_item *item = &frame->items[i];
        if (item->span_count || item->box_color.a || item->outline_color.a || item->shadow_color.a)
            return false;
    }
    return frame->rotate_deg != 0 && !frame->depth_test;
}

static qp_status retain_items(qh_recorder *self, const qp_adapter_frame *frame)
{
    while (self->labels.count)
        qp_label_destroy(self->labels.items[--self->labels.count]);
    qp_sequence_destroy(self->sequence);
    self->sequence = nullptr;
    self->content_id = frame->content_id;
    // Under a depth test without a view, the items may move and change their order.
    if (!frame->content_id || (frame->depth_test && !frame->view))
        return QP_OK;
    qp_status status =
        suits_sequence(frame) ? qp_sequence_create(self->ctx, &self->sequence) : QP_OK;
    for (size_t i = 0; i < frame->item_count && status == QP_OK; i++)
        status = self->sequence ? add_to_sequence(self, &frame->items[i])
                                : add_label(self, frame, &frame->items[i]);
    return status;
}

static qp_status draw_rectangle(qp_canvas *canvas, const qp_adapter_frame *frame,
                                const qp_adapter_item *item)
{
    qp_rect rect = item->box;
    rect.x += item->x + frame->offset_x_px;
    rect.y += item->y + frame->offset_y_px;
    return qp_draw_rect(canvas, rect, item->box_color);
}

static qp_status draw_label(const qh_recorder *self, qp_canvas *canvas,
                            const qp_adapter_frame *frame, size_t index)
{
    qp_label *label = self->labels.items[index];
    qp_status status = QP_OK;
    if (has_transform(frame) || self->has_moved_labels) {
        const qp_placement placement = get_placement(self, frame, &frame->items[index]);
        status = qp_label_set(label, nullptr, &placement, nullptr);
    }
    return status == QP_OK ? qp_draw_label(canvas, label) : status;
}

static qp_status draw_item(qh_recorder *self, qp_canvas *canvas, const qp_adapter_frame *frame,
                           size_t index)
{
    const qp_adapter_item *item = &frame->items[index];
    if (item->box_color.a && item->box_padding_px == 0) {
        const qp_status status = draw_rectangle(canvas, frame, item);
        if (status != QP_OK || !item->utf8[0])
            return status;
    }
    if (self->labels.count)
        return draw_label(self, canvas, frame, index);
    const qp_text text = get_text(self, item);
    const qp_placement placement = get_placement(self, frame, item);
    const qp_paint paint = get_paint(item);
    return qp_draw_text(canvas, &text, &placement, &paint);
}

qp_status qh_recorder_record_frame(qh_recorder *recorder, qp_canvas *canvas,
                                   const qp_adapter_frame *frame)
{
    const qp_view view = get_view(frame);
    qp_status status =
        frame->content_id == recorder->content_id ? QP_OK : retain_items(recorder, frame);
    if (status == QP_OK)
        status = qp_frame_begin(canvas, &view);
    if (status == QP_OK && recorder->sequence)
        return qp_draw_sequence(canvas, recorder->sequence,
                                &(qp_placement){.x = frame->offset_x_px,
                                                .y = frame->offset_y_px,
                                                .rotate_deg = frame->rotate_deg});
    for (size_t i = 0; i < frame->item_count && status == QP_OK; i++)
        status = draw_item(recorder, canvas, frame, i);
    recorder->has_moved_labels = has_transform(frame);
    return status;
}

void qh_recorder_clear(qh_recorder *recorder)
{
    qp_sequence_destroy(recorder->sequence);
    qp_context_destroy(recorder->ctx);
    free(recorder->spans.items);
    free(recorder->labels.items);
    *recorder = (qh_recorder){.fonts = recorder->fonts, .mode = recorder->mode};
}
