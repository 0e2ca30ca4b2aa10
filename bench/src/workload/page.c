// The workloads that fill the screen with lines: `page`, `page-kept`, `cold` and `cjk`.
#include "corpus/ideographs.h"
#include "corpus/prose.h"
#include "workload/items.h"

#include <math.h>

static constexpr int MARGIN_PX = 12;
static constexpr int LINE_WIDTH_PX = BENCH_WIDTH_PX - 2 * MARGIN_PX;
static constexpr int ROW_COUNT = 62;
static constexpr int CJK_ROW_COUNT = 36;

// Lines after the last row wrap to the top, so that a larger load is entirely visible.
static void build_page_frame(const bench_workload_data *data, bench_frame *frame)
{
    const bench_workload *workload = &data->workload;
    const bench_frame_spec spec = frame->params.spec;
    const size_t first_line =
        workload->traits.retained || workload->traits.cold ? 0 : spec.first_unit;
    const float size_px = frame->params.size_px, row_height_px = roundf(size_px * 1.2F);
    for (size_t i = 0; i < spec.unit_count; i++) {
        const float baseline =
            MARGIN_PX + size_px + (float)(i % workload->unit_count) * row_height_px;
        bench_frame_add_line(data, first_line + i,
                             (bench_item){.x = MARGIN_PX, .y = baseline, .color = BENCH_TEXT_COLOR},
                             frame);
    }
}

#define PROSE_PAGE_FIELDS                                                                          \
    .font = "DejaVuSans.ttf", .traits.size_px = 14, .line_width_px = LINE_WIDTH_PX,                \
    .unit_count = ROW_COUNT, .generate_text = bench_generate_prose,                                \
    .build_frame = build_page_frame

const bench_workload bench_page_workload = {
    PROSE_PAGE_FIELDS,
    .name = "page",
    .summary = "1920x1080 full of 14 px prose, new in every frame",
    .warmup_frame_count = 6,
    .measurements = {.scaling = true, .atlas = true, .submission = true},
};

const bench_workload bench_retained_page_workload = {
    PROSE_PAGE_FIELDS,
    .name = "page-kept",
    .summary = "the same page in every frame, built once",
    .traits.retained = true,
    .warmup_frame_count = 3,
    .measurements.submission = true,
};

const bench_workload bench_cold_workload = {
    PROSE_PAGE_FIELDS,
    .name = "cold",
    .summary = "the first frame of a page, from an empty atlas",
    .traits.cold = true,
    .warmup_frame_count = 2,
};

const bench_workload bench_cjk_workload = {
    .name = "cjk",
    .summary = "24 px pages from 20,000 ideographs, more than the atlas holds",
    .font = "NotoSansCJK-Regular.ttc",
    .traits.size_px = 24,
    .line_width_px = LINE_WIDTH_PX,
    .unit_count = CJK_ROW_COUNT,
    .warmup_frame_count = 16,
    .measurements.atlas = true,
    .generate_text = bench_generate_ideographs,
    .build_frame = build_page_frame,
};
