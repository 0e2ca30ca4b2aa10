// The `map` workload: retained names with halos, straight or curved, under a panning camera.
#include "corpus/prose.h"
#include "workload/items.h"

static constexpr int COLUMN_COUNT = 24;
static constexpr int ROW_COUNT = 50;
static constexpr int CELL_COUNT = COLUMN_COUNT * ROW_COUNT;
static constexpr int CELL_WIDTH_PX = 78;
static constexpr int CELL_HEIGHT_PX = 21;
static constexpr int NAME_WIDTH_PX = 64;
static constexpr int CURVED_NAME_INTERVAL = 4;
static constexpr int MIN_RADIUS_PX = 90;
static constexpr int PAN_RADIUS_PX = 12;
static constexpr int MARGIN_PX = 2 * PAN_RADIUS_PX;

static const qp_color BACKGROUND_COLOR = {226, 234, 214, 255}, HALO_COLOR = {255, 255, 250, 255};
static const qp_color NAME_COLORS[] = {{40, 36, 32, 255}, {24, 72, 136, 255}, {104, 48, 24, 255}};

// The name follows an arc whose middle is horizontal. A negative `radius_px` bends it upward.
static void add_curved_name(const bench_workload_data *data, size_t line_index, float radius_px,
                            bench_item item, bench_frame *frame)
{
    bench_buffer name = {};
    frame->glyph_count += bench_append_within_width(
        data->face, bench_line_generator_get_line(data->lines, line_index).text, NAME_WIDTH_PX,
        &name);
    const float center_x = item.x + NAME_WIDTH_PX / 2.0F, center_y = item.y + radius_px;
    float distance_px = -NAME_WIDTH_PX / 2.0F;
    for (const char *start = name.bytes, *end = start; *start; start = end) {
        const bench_character character = bench_face_read_character(data->face, &end);
        item.x = center_x + radius_px * sinf(distance_px / radius_px);
        item.y = center_y - radius_px * cosf(distance_px / radius_px);
        item.rotate_deg = (distance_px + character.advance_px / 2) / radius_px * 180 / (float)M_PI;
        if (character.has_ink)
            bench_frame_add_item(frame, item, start, (size_t)(end - start));
        distance_px += character.advance_px;
    }
    free(name.bytes);
}

static void shuffle_cells(bench_rng *rng, size_t cells[static CELL_COUNT])
{
    for (size_t i = 0; i < CELL_COUNT; i++) {
        const size_t other = bench_rng_get_index(rng, i + 1);
        cells[i] = cells[other];
        cells[other] = i;
    }
}

// Each name has a cell of its own, as after collision detection. The draw order is random.
static void build_map_frame(const bench_workload_data *data, bench_frame *frame)
{
    const float pan_angle = 0.1F * (float)frame->params.spec.tick;
    frame->params.background = BACKGROUND_COLOR;
    frame->params.offset_x_px = MARGIN_PX + roundf(PAN_RADIUS_PX * cosf(pan_angle));
    frame->params.offset_y_px = MARGIN_PX + roundf(PAN_RADIUS_PX * sinf(pan_angle));
    bench_rng rng = {1};
    size_t cells[CELL_COUNT] = {};
    shuffle_cells(&rng, cells);
    for (size_t i = 0; i < frame->params.spec.unit_count; i++) {
        const size_t cell = cells[i % CELL_COUNT], row = cell / COLUMN_COUNT;
        bench_item item = {
            .x = (float)(cell % COLUMN_COUNT * CELL_WIDTH_PX +
                         bench_rng_get_index(&rng, CELL_WIDTH_PX - NAME_WIDTH_PX - 4)),
            .y = (float)(row * CELL_HEIGHT_PX),
            .outline_color = HALO_COLOR,
            .outline_px = 1};
        item.color = NAME_COLORS[bench_rng_get_index(&rng, QH_COUNT(NAME_COLORS))];
        const float radius_px = (float)(MIN_RADIUS_PX + bench_rng_get_index(&rng, MIN_RADIUS_PX));
        if (i % CURVED_NAME_INTERVAL == 0)
            add_curved_name(data, cell, cell % 2 ? radius_px : -radius_px, item, frame);
        else
            bench_frame_add_caption(data, cell, NAME_WIDTH_PX, "", item, frame);
    }
}

const bench_workload bench_map_workload = {
    .name = "map",
    .summary = "900 straight and 300 curved names with halos, in random order, panning",
    .font = "DejaVuSans.ttf",
    .traits = {.item_kind = BENCH_ITEM_GLYPH, .retained = true, .size_px = 12},
    .line_width_px = 600,
    .unit_count = CELL_COUNT,
    .warmup_frame_count = 3,
    .measurements = {.collision = true, .submission = true},
    .generate_text = bench_generate_prose,
    .build_frame = build_map_frame,
};
