#include "worker/frame_converter.h"

static bool needs_positions(const bench_frame_converter *self, const bench_frame_params *params)
{
    if (self->item_kind == BENCH_ITEM_LABEL)
        return !(self->features & QP_ADAPTER_PROJECTION);
    return !(self->features & QP_ADAPTER_TRANSFORM) &&
           (params->offset_x_px != 0 || params->offset_y_px != 0 || params->rotate_deg != 0);
}

// The box stays where it was when the origin moves.
static void calibrate_item(const qh_calibration *calibration, qp_adapter_item *item)
{
    if (!calibration->measured || (calibration->em_per_size == 1 && calibration->origin_x_em == 0 &&
                                   calibration->origin_y_em == 0))
        return;
    const qp_adapter_item original = *item;
    *item = qh_calibration_apply(calibration, original);
    item->box.x += original.x - item->x;
    item->box.y += original.y - item->y;
}

static qp_adapter_item convert_item(const bench_frame *frame, size_t index)
{
    const bench_item *item = &frame->items[index];
    return (qp_adapter_item){
        .utf8 = bench_frame_get_item_text(frame, item),
        .x = item->x,
        .y = item->y,
        .size_px = frame->params.size_px,
        .rotate_deg = item->rotate_deg,
        .depth = item->z,
        .color = item->color,
        .font = item->font,
        .id = (uint32_t)index,
        .box = item->box,
        .box_color = item->box_color,
        .box_padding_px = item->box_padding_px,
        .spans = item->span_count ? &frame->spans.items[item->first_span] : nullptr,
        .span_count = item->span_count,
        .outline_color = item->outline_color,
        .shadow_color = item->shadow_color,
        .outline_px = item->outline_px,
        .shadow_x_px = item->shadow_x_px,
        .shadow_y_px = item->shadow_y_px,
    };
}

void bench_frame_converter_prepare(bench_frame_converter *converter, const bench_frame *frame)
{
    const size_t capacity = frame->count + 1;
    const bool is_positioned_later = needs_positions(converter, &frame->params);
    converter->items = qh_realloc(converter->items, capacity, sizeof *converter->items);
    for (size_t i = 0; i < frame->count; i++) {
        converter->items[i] = convert_item(frame, i);
        // A world position cannot be moved by a number of pixels.
        if (!is_positioned_later && converter->item_kind != BENCH_ITEM_LABEL)
            calibrate_item(&converter->calibration, &converter->items[i]);
    }
    if (!is_positioned_later)
        return;
    converter->positioned_items =
        qh_realloc(converter->positioned_items, capacity, sizeof *converter->positioned_items);
    converter->positions = qh_realloc(converter->positions, capacity, sizeof *converter->positions);
}

static void position_items(bench_frame_converter *self, const bench_frame *frame)
{
    bench_frame_compute_positions(frame, self->item_kind, self->positions);
    for (size_t i = 0; i < frame->count; i++) {
        const bench_screen_position *position = &self->positions[i];
        qp_adapter_item *item = &self->positioned_items[i];
        *item = self->items[position->item_index];
        item->x = position->x;
        item->y = position->y;
        item->rotate_deg = position->rotate_deg;
        item->depth = self->item_kind == BENCH_ITEM_LABEL ? 2 * position->depth - 1 : 0;
        calibrate_item(&self->calibration, item);
    }
}

qp_adapter_frame bench_frame_converter_finish(bench_frame_converter *converter,
                                              const bench_frame *frame, uint64_t content_id)
{
    const bench_frame_params *params = &frame->params;
    qp_adapter_frame result = {.width_px = BENCH_WIDTH_PX,
                               .height_px = BENCH_HEIGHT_PX,
                               .depth_test = converter->item_kind == BENCH_ITEM_LABEL,
                               .items = converter->items,
                               .item_count = frame->count,
                               .content_id = content_id};
    if (needs_positions(converter, params)) {
        position_items(converter, frame);
        result.items = converter->positioned_items;
        result.content_id = result.depth_test ? content_id : 0;
    } else if (result.depth_test) {
        result.view = params->view.view;
        result.projection = params->view.projection;
    } else {
        result.offset_x_px = params->offset_x_px;
        result.offset_y_px = params->offset_y_px;
        result.rotate_deg = params->rotate_deg;
    }
    return result;
}

void bench_frame_converter_release(bench_frame_converter *converter)
{
    free(converter->items);
    free(converter->positioned_items);
    free(converter->positions);
}
