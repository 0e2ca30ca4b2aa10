// The `spiral` workload: retained, individually rotated glyphs under a rotating camera.
#include "corpus/prose.h"
#include "workload/workload_data.h"

#include <math.h>

static constexpr int INNER_RADIUS_PX = 40;
static constexpr int OUTER_RADIUS_PX = 524;
static constexpr double PITCH_PX = 12; // The radius grows by this distance per revolution.

typedef struct polar_point {
    double radius_px, angle; ///< `angle` is in radians, clockwise from the top.
} polar_point;

// At the outer radius, the spiral restarts from the inner radius.
static void advance_cursor(polar_point *cursor, double distance_px)
{
    const double angle_step = distance_px / cursor->radius_px;
    cursor->angle = fmod(cursor->angle + angle_step, 2 * M_PI);
    cursor->radius_px += PITCH_PX * angle_step / (2 * M_PI);
    if (cursor->radius_px > OUTER_RADIUS_PX)
        cursor->radius_px = INNER_RADIUS_PX;
}

static void add_line_glyphs(bench_face *face, const char *text, polar_point *cursor,
                            bench_frame *frame)
{
    for (const char *start = text; *text && frame->count < frame->params.spec.unit_count;
         start = text) {
        const bench_character character = bench_face_read_character(face, &text);
        const double rotation = cursor->angle + character.advance_px / 2 / cursor->radius_px;
        if (character.has_ink)
            bench_frame_add_item(frame,
                                 (bench_item){.x = (float)(cursor->radius_px * sin(cursor->angle)),
                                              .y = (float)(-cursor->radius_px * cos(cursor->angle)),
                                              .rotate_deg = (float)(rotation * 180 / M_PI),
                                              .color = BENCH_TEXT_COLOR},
                                 start, (size_t)(text - start));
        advance_cursor(cursor, character.advance_px);
    }
    advance_cursor(cursor, bench_face_get_character(face, ' ').advance_px);
}

static void build_spiral_frame(const bench_workload_data *data, bench_frame *frame)
{
    frame->params.rotate_deg = 0.7F * (float)(frame->params.spec.tick % 500 + 1);
    frame->params.offset_x_px = BENCH_WIDTH_PX / 2.0F;
    frame->params.offset_y_px = BENCH_HEIGHT_PX / 2.0F;
    polar_point cursor = {.radius_px = INNER_RADIUS_PX};
    for (size_t line = 0; frame->count < frame->params.spec.unit_count; line++)
        add_line_glyphs(data->face, bench_line_generator_get_line(data->lines, line).text, &cursor,
                        frame);
    frame->glyph_count = frame->count;
}

const bench_workload bench_spiral_workload = {
    .name = "spiral",
    .summary = "9,000 glyphs on a spiral, built once, under a rotating camera",
    .font = "DejaVuSans.ttf",
    .traits = {.item_kind = BENCH_ITEM_GLYPH, .retained = true, .size_px = 12},
    .line_width_px = BENCH_WIDTH_PX,
    .unit_count = 9000,
    .warmup_frame_count = 2,
    .generate_text = bench_generate_prose,
    .build_frame = build_spiral_frame,
};
