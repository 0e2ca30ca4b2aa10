// The `hud` workload: a grid of short captions whose numbers change in every frame.
#include "corpus/prose.h"
#include "corpus/rng.h"
#include "workload/items.h"

#include <stdio.h>

static constexpr int COLUMN_COUNT = 25;
static constexpr int ROW_COUNT = 80;
static constexpr int COLUMN_WIDTH_PX = 76;
static constexpr int ROW_HEIGHT_PX = 13;
static constexpr int NAME_WIDTH_PX = 38;
static constexpr int CELL_COUNT = COLUMN_COUNT * ROW_COUNT;

// The name, color and numeric range of a cell are constant. Its number changes in every frame.
static void build_hud_frame(const bench_workload_data *data, bench_frame *frame)
{
    static const size_t ranges[] = {100, 1000, 10000};
    bench_rng value_rng = {frame->params.spec.first_unit};
    frame->params.background = (qp_color){10, 16, 28, 255};
    for (size_t i = 0; i < frame->params.spec.unit_count; i++) {
        const size_t cell = i % CELL_COUNT, row = cell / COLUMN_COUNT;
        bench_rng rng = {cell};
        bench_item item = {.x = (float)(10 + cell % COLUMN_COUNT * COLUMN_WIDTH_PX),
                           .y = (float)(30 + row * ROW_HEIGHT_PX),
                           .color = bench_generate_bright_color(&rng)};
        const size_t range = ranges[bench_rng_get_index(&rng, QH_COUNT(ranges))];
        char number[24];
        snprintf(number, sizeof number, " %zu", bench_rng_get_index(&value_rng, range));
        bench_frame_add_caption(data, cell, NAME_WIDTH_PX, number, item, frame);
    }
}

const bench_workload bench_hud_workload = {
    .name = "hud",
    .summary = "2,000 short strings in as many colors, with numbers that change",
    .font = "DejaVuSans.ttf",
    .traits.size_px = 12,
    .line_width_px = 600,
    .unit_count = CELL_COUNT,
    .warmup_frame_count = 6,
    .measurements.submission = true,
    .generate_text = bench_generate_prose,
    .build_frame = build_hud_frame,
};
