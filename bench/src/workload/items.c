#include "workload/items.h"

#include <math.h>
#include <string.h>

void bench_frame_add_line(const bench_workload_data *data, size_t line_index, bench_item item,
                          bench_frame *frame)
{
    const bench_line line = bench_line_generator_get_line(data->lines, line_index);
    bench_frame_add_item(frame, item, line.text, strlen(line.text));
    frame->glyph_count += line.glyph_count;
}

size_t bench_append_within_width(bench_face *face, const char *text, float width_px,
                                 bench_buffer *out)
{
    size_t glyph_count = 0;
    for (const char *start = text; *text; start = text) {
        const bench_character character = bench_face_read_character(face, &text);
        width_px -= character.advance_px;
        if (width_px < 0 && glyph_count)
            break;
        if (character.glyph)
            bench_buffer_append(out, start, (size_t)(text - start));
        glyph_count += character.glyph && character.has_ink;
    }
    return glyph_count;
}

static qp_rect compute_label_box(bench_face *face, const char *text)
{
    FT_Face ft_face = bench_face_get_ft_face(face);
    const float scale = (float)ft_face->size->metrics.y_scale / 0x10000 / 64;
    const float above = roundf((float)ft_face->ascender * scale) + BENCH_BOX_PADDING_PX;
    const float below = roundf((float)-ft_face->descender * scale) + BENCH_BOX_PADDING_PX;
    float width_px = 2 * BENCH_BOX_PADDING_PX;
    while (*text)
        width_px += bench_face_read_character(face, &text).advance_px;
    return (qp_rect){-BENCH_BOX_PADDING_PX, -above, roundf(width_px), above + below};
}

void bench_frame_add_caption(const bench_workload_data *data, size_t line_index, float width_px,
                             const char *suffix, bench_item item, bench_frame *frame)
{
    bench_buffer caption = {};
    bench_buffer_append(&caption, "", 0);
    frame->glyph_count += bench_append_within_width(
        data->face, bench_line_generator_get_line(data->lines, line_index).text, width_px,
        &caption);
    frame->glyph_count += bench_append_within_width(data->face, suffix, BENCH_WIDTH_PX, &caption);
    item.box = compute_label_box(data->face, caption.bytes);
    bench_frame_add_item(frame, item, caption.bytes, caption.length);
    free(caption.bytes);
}

void bench_frame_add_span(bench_frame *frame, bench_item *item, size_t start, size_t end,
                          qp_color color)
{
    if (item->span_count++ == 0)
        item->first_span = frame->spans.count;
    *qh_array_push(&frame->spans) = (qp_adapter_span){(uint32_t)start, (uint32_t)end, color};
}

void bench_frame_add_box(bench_frame *frame, qp_rect rect, qp_color color)
{
    bench_frame_add_item(frame, (bench_item){.box = rect, .box_color = color}, "", 0);
}

void bench_frame_add_emoticon(const bench_workload_data *data, bench_item item, bench_frame *frame)
{
    bench_buffer text = {};
    bench_buffer_append(&text, "", 0);
    bench_append_within_width(data->face, BENCH_EMOTICON, BENCH_WIDTH_PX, &text);
    item.font = 0;
    bench_frame_add_item(frame, item, text.bytes, text.length);
    free(text.bytes);
}

float bench_measure_width(bench_face *face, const char *text, size_t length)
{
    float width_px = 0;
    for (const char *end = text + length; text < end;)
        width_px += bench_face_read_character(face, &text).advance_px;
    return width_px;
}

qp_color bench_generate_bright_color(bench_rng *rng)
{
    qp_color color = {.a = 255};
    color.r = (uint8_t)(96 + bench_rng_get_index(rng, 160));
    color.g = (uint8_t)(96 + bench_rng_get_index(rng, 160));
    color.b = (uint8_t)(96 + bench_rng_get_index(rng, 160));
    return color;
}

qp_color bench_get_palette_color(size_t index)
{
    return bench_generate_bright_color(&(bench_rng){index});
}
