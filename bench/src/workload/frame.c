#include "workload/frame.h"

#include "corpus/face.h"
#include "support/memory.h"

#include <cglm/mat4.h>
#include <unicode/utf8.h>

#include <string.h>

void bench_frame_add_item(bench_frame *frame, bench_item item, const char *text, size_t length)
{
    item.offset = frame->text.length;
    item.length = length;
    *qh_array_push(frame) = item;
    bench_buffer_append(&frame->text, text, length);
    bench_buffer_append(&frame->text, "", 1);
}

void bench_frame_clear(bench_frame *frame)
{
    frame->count = frame->glyph_count = frame->text.length = 0;
    frame->spans.count = frame->boxes.count = 0;
}

void bench_frame_release(bench_frame *frame)
{
    free(frame->items);
    free(frame->text.bytes);
    free(frame->spans.items);
    free(frame->boxes.items);
}

void bench_frame_collect_characters(const bench_frame *frame, bench_buffer *out)
{
    bool *seen = qh_alloc(BENCH_CODE_POINT_COUNT, sizeof *seen);
    out->length = 0;
    bench_buffer_append(out, "", 0);
    for (size_t start = 0, end = 0; start < frame->text.length; start = end) {
        UChar32 code_point;
        U8_NEXT_UNSAFE((const uint8_t *)frame->text.bytes, end, code_point);
        if (code_point && !seen[code_point])
            bench_buffer_append(out, frame->text.bytes + start, end - start);
        seen[code_point] = true;
    }
    free(seen);
}

static int compare_far_to_near(const void *left, const void *right)
{
    const bench_screen_position *a = left, *b = right;
    return (a->depth < b->depth) - (a->depth > b->depth);
}

// The workload keeps every label in front of the camera.
static void project_labels(const bench_frame *frame, bench_screen_position *positions)
{
    mat4 view, to_clip;
    memcpy(view, frame->params.view.view, sizeof view);
    memcpy(to_clip, frame->params.view.projection, sizeof to_clip);
    glm_mat4_mul(to_clip, view, to_clip);
    for (size_t i = 0; i < frame->count; i++) {
        const bench_item *item = &frame->items[i];
        vec4 clip;
        glm_mat4_mulv(to_clip, (vec4){item->x, item->y, item->z, 1}, clip);
        positions[i] = (bench_screen_position){
            .item_index = i,
            .x = floorf((1 + clip[0] / clip[3]) * BENCH_WIDTH_PX / 2 + 0.5F),
            .y = floorf((1 - clip[1] / clip[3]) * BENCH_HEIGHT_PX / 2 + 0.5F),
            .depth = (1 + clip[2] / clip[3]) / 2};
    }
    qsort(positions, frame->count, sizeof *positions, compare_far_to_near);
}

void bench_frame_compute_positions(const bench_frame *frame, bench_item_kind item_kind,
                                   bench_screen_position *positions)
{
    if (item_kind == BENCH_ITEM_LABEL) {
        project_labels(frame, positions);
        return;
    }
    const float rotate_deg = frame->params.rotate_deg;
    const float cosine = cosf(glm_rad(rotate_deg)), sine = sinf(glm_rad(rotate_deg));
    for (size_t i = 0; i < frame->count; i++) {
        const bench_item *item = &frame->items[i];
        positions[i] = (bench_screen_position){
            .item_index = i,
            .x = frame->params.offset_x_px + item->x * cosine - item->y * sine,
            .y = frame->params.offset_y_px + item->x * sine + item->y * cosine,
            .rotate_deg = item->rotate_deg + rotate_deg};
    }
}
