#include "workload/reduction.h"

#include "workload/items.h"

#include <string.h>

static constexpr uint32_t EMOJI_FEATURES =
    QP_ADAPTER_UNICODE | QP_ADAPTER_MULTIPLE_FONTS | QP_ADAPTER_COLOR_GLYPHS;

uint32_t bench_get_required_features(const bench_workload_data *data)
{
    const bench_item_kind item_kind = data->workload.traits.item_kind;
    uint32_t required = item_kind == BENCH_ITEM_LABEL   ? QP_ADAPTER_DEPTH
                        : item_kind == BENCH_ITEM_GLYPH ? QP_ADAPTER_ROTATION
                                                        : 0;
    for (size_t i = 0; data->corpus && i < data->corpus->characters.length; i++)
        if ((unsigned char)data->corpus->characters.bytes[i] >= 0x80)
            required |= QP_ADAPTER_UNICODE;
    return required;
}

static uint32_t get_item_features(const bench_item *item)
{
    return (item->box_color.a ? QP_ADAPTER_BOXES : 0U) |
           (item->span_count ? QP_ADAPTER_SPANS : 0U) |
           (item->outline_color.a || item->shadow_color.a ? QP_ADAPTER_EFFECTS : 0U) |
           (item->font ? EMOJI_FEATURES : 0U);
}

static void extract_boxes(const bench_frame *frame, bench_item_kind item_kind, bench_frame *out)
{
    bench_screen_position *positions = qh_alloc(frame->count, sizeof *positions);
    bench_frame_compute_positions(frame, item_kind, positions);
    for (size_t i = 0; i < frame->count; i++) {
        const bench_item *item = &frame->items[positions[i].item_index];
        const qp_rect rect = {positions[i].x + item->box.x, positions[i].y + item->box.y,
                              item->box.width, item->box.height};
        if (item->box_color.a)
            *qh_array_push(&out->boxes) = (bench_box){rect, item->box_color};
    }
    free(positions);
}

static void add_copy(bench_frame *out, bench_item item, float dx, float dy, qp_color color)
{
    item.x += dx;
    item.y += dy;
    item.color = color;
    item.span_count = 0;
    item.box_color = (qp_color){};
    if (color.a)
        *qh_array_push(out) = item;
}

// Replaces the effects of the last item of `out` with copies before it.
static void expand_effects(bench_frame *out)
{
    const bench_item item = out->items[--out->count];
    bench_item plain = item;
    plain.outline_color = plain.shadow_color = (qp_color){};
    plain.outline_px = plain.shadow_x_px = plain.shadow_y_px = 0;
    add_copy(out, plain, item.shadow_x_px, item.shadow_y_px, item.shadow_color);
    for (int corner = 0; corner < 4; corner++)
        add_copy(out, plain, corner & 1 ? item.outline_px : -item.outline_px,
                 corner & 2 ? item.outline_px : -item.outline_px, item.outline_color);
    *qh_array_push(out) = plain;
}

static void add_text(bench_frame *out, bench_item item, const char *text, size_t length,
                     uint32_t features)
{
    bench_frame_add_item(out, item, text, length);
    if (!(features & QP_ADAPTER_EFFECTS))
        expand_effects(out);
}

// Each span, and each range between spans, becomes an item on a whole pixel unless it is blank.
static void split_spans(const bench_workload_data *data, const bench_frame *frame,
                        const bench_item *item, uint32_t features, bench_frame *out)
{
    const char *text = bench_frame_get_item_text(frame, item);
    const qp_adapter_span *span = &frame->spans.items[item->first_span],
                          *end_span = span + item->span_count;
    bench_item part = *item;
    part.span_count = 0;
    float x = item->x;
    for (size_t start = 0, end = 0; start < item->length; start = end) {
        const bool is_span = span < end_span && span->start == start;
        end = is_span ? span->end : span < end_span ? span->start : item->length;
        part.color = is_span ? span->color : item->color;
        part.x = roundf(x);
        if (strspn(text + start, " ") < end - start)
            add_text(out, part, text + start, end - start, features);
        x += bench_measure_width(data->face, text + start, end - start);
        span += is_span;
    }
}

const bench_frame *bench_reduce_frame(const bench_workload_data *data, const bench_frame *frame,
                                      uint32_t features, bench_frame *scratch)
{
    uint32_t missing = 0;
    for (size_t i = 0; i < frame->count; i++)
        missing |= get_item_features(&frame->items[i]) & ~features;
    if (!missing)
        return frame;

    bench_frame_clear(scratch);
    scratch->params = frame->params;
    scratch->glyph_count = frame->glyph_count;
    for (size_t i = 0; i < frame->spans.count; i++)
        *qh_array_push(&scratch->spans) = frame->spans.items[i];
    if (missing & QP_ADAPTER_BOXES)
        extract_boxes(frame, data->workload.traits.item_kind, scratch);
    for (size_t i = 0; i < frame->count; i++) {
        bench_item item = frame->items[i];
        if (missing & QP_ADAPTER_BOXES)
            item.box_color = (qp_color){};
        if (item.font && missing & EMOJI_FEATURES)
            bench_frame_add_emoticon(data, item, scratch);
        else if (item.span_count && missing & QP_ADAPTER_SPANS)
            split_spans(data, frame, &item, features, scratch);
        else if (item.length || item.box_color.a)
            add_text(scratch, item, bench_frame_get_item_text(frame, &item), item.length, features);
    }
    return scratch;
}
