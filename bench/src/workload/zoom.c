// The `zoom` workload: a paragraph whose font size sweeps exponentially.
#include "corpus/prose.h"
#include "corpus/rng.h"
#include "workload/items.h"

#include <math.h>

static constexpr int LINE_COUNT = 8;
static constexpr int MIN_SIZE_PX = 8;
static constexpr int MAX_SIZE_PX = 200;
static constexpr int TICKS_PER_SWEEP = 24;
static constexpr int MARGIN_PX = 12;

// Each step has a random fraction, so that a sweep never finds the previous sweep's sizes cached.
static void build_zoom_frame(const bench_workload_data *data, bench_frame *frame)
{
    const bench_frame_spec spec = frame->params.spec;
    const double step = (double)(spec.tick % TICKS_PER_SWEEP) +
                        bench_rng_get_fraction(&(bench_rng){spec.first_unit});
    const double size_px =
        MIN_SIZE_PX * pow((double)MAX_SIZE_PX / MIN_SIZE_PX, step / TICKS_PER_SWEEP);
    frame->params.size_px = (float)(round(size_px * 64) / 64);
    for (size_t i = 0; i < spec.unit_count; i++) {
        const double baseline = round(MARGIN_PX + size_px * (1 + 1.2 * (double)(i % LINE_COUNT)));
        bench_frame_add_line(
            data, i, (bench_item){.x = MARGIN_PX, .y = (float)baseline, .color = BENCH_TEXT_COLOR},
            frame);
    }
}

const bench_workload bench_zoom_workload = {
    .name = "zoom",
    .summary = "a paragraph that grows from 8 to 200 px, in each glyph mode",
    .font = "DejaVuSans.ttf",
    .traits = {.zooms = true, .size_px = 48},
    .line_width_px = 1440,
    .unit_count = LINE_COUNT,
    .warmup_frame_count = 16,
    .generate_text = bench_generate_prose,
    .build_frame = build_zoom_frame,
};
