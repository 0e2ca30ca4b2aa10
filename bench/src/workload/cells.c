// The workloads on a grid of 240x67 character cells: `editor` and `terminal`.
#include "corpus/code.h"
#include "corpus/prose.h"
#include "workload/items.h"

#include <ctype.h>

static constexpr int ROW_COUNT = 67;
static constexpr int CELL_WIDTH_PX = 8;
static constexpr int CELL_HEIGHT_PX = 16;
static constexpr int BASELINE_PX = 12;
static constexpr int TOP_MARGIN_PX = 4;
static constexpr int PANE_COUNT = 3;
static constexpr int PANE_WIDTH_PX = BENCH_WIDTH_PX / PANE_COUNT;
static constexpr int INDENT_PX = 2 * CELL_WIDTH_PX;
static constexpr int INDENT_LEVEL_COUNT = 4;
static constexpr int TOKEN_COLOR_COUNT = 8;
static constexpr int TERMINAL_COLOR_COUNT = 16;
static constexpr int MIN_RUN_CELLS = 3;
static constexpr int MAX_RUN_CELLS = 14;

static const qp_color BACKGROUND_COLOR = {22, 26, 34, 255}, TEXT_COLOR = {204, 212, 220, 255};

// Rows after the last one wrap to the top, so that a larger load is entirely visible.
static float get_row_top(size_t row)
{
    return (float)(TOP_MARGIN_PX + row % ROW_COUNT * CELL_HEIGHT_PX);
}

static bool is_token_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

// Equal tokens have equal colors. Punctuation keeps the item's color.
static void add_token_spans(const char *text, bench_item *item, bench_frame *frame)
{
    for (size_t start = 0, end = 0; text[start]; start = end + (end == start)) {
        size_t checksum = 0;
        for (end = start; is_token_byte(text[end]); end++)
            checksum += (unsigned char)text[end];
        if (end > start)
            bench_frame_add_span(frame, item, start, end,
                                 bench_get_palette_color(checksum % TOKEN_COLOR_COUNT));
    }
}

// A unit is one row of all panes. They scroll by one row in each frame.
static void build_editor_frame(const bench_workload_data *data, bench_frame *frame)
{
    const bench_frame_spec spec = frame->params.spec;
    frame->params.background = BACKGROUND_COLOR;
    for (size_t pane = 0; pane < PANE_COUNT; pane++) {
        for (size_t row = 0; row < spec.unit_count; row++) {
            const size_t line_index = (spec.first_unit / ROW_COUNT + row) * PANE_COUNT + pane;
            const size_t level = bench_rng_get_index(&(bench_rng){line_index}, INDENT_LEVEL_COUNT);
            bench_item item = {.x = (float)(pane * PANE_WIDTH_PX + level * INDENT_PX + 1),
                               .y = get_row_top(row) + BASELINE_PX,
                               .color = TEXT_COLOR};
            add_token_spans(bench_line_generator_get_line(data->lines, line_index).text, &item,
                            frame);
            bench_frame_add_line(data, line_index, item, frame);
        }
    }
}

// The green channel equals the frame's background, so that the ink comparison verifies the text
// independently of the boxes.
static qp_color get_cell_background(size_t index)
{
    return (qp_color){(uint8_t)(index % 4 * 24), BACKGROUND_COLOR.g, (uint8_t)(index / 4 * 28),
                      255};
}

// Adds the box of each run, and the run's span to `item`.
static void add_terminal_runs(const bench_workload_data *data, size_t line_index, bench_item *item,
                              bench_frame *frame)
{
    const char *text = bench_line_generator_get_line(data->lines, line_index).text;
    bench_rng rng = {line_index};
    float x = item->x;
    for (const char *start = text, *end = text; *start; start = end) {
        const float left = roundf(x);
        for (size_t n =
                 MIN_RUN_CELLS + bench_rng_get_index(&rng, MAX_RUN_CELLS - MIN_RUN_CELLS + 1);
             n > 0 && *end; n--)
            x += bench_face_read_character(data->face, &end).advance_px;
        bench_frame_add_box(
            frame, (qp_rect){left, item->y - BASELINE_PX, roundf(x) - left, CELL_HEIGHT_PX},
            get_cell_background(bench_rng_get_index(&rng, TERMINAL_COLOR_COUNT)));
        bench_frame_add_span(
            frame, item, (size_t)(start - text), (size_t)(end - text),
            bench_get_palette_color(bench_rng_get_index(&rng, TERMINAL_COLOR_COUNT)));
    }
}

// As in a terminal emulator, all backgrounds are drawn before all text.
static void build_terminal_frame(const bench_workload_data *data, bench_frame *frame)
{
    const bench_frame_spec spec = frame->params.spec;
    frame->params.background = BACKGROUND_COLOR;
    bench_item *rows = qh_alloc(spec.unit_count, sizeof *rows);
    for (size_t i = 0; i < spec.unit_count; i++) {
        rows[i] = (bench_item){
            .x = CELL_WIDTH_PX, .y = get_row_top(i) + BASELINE_PX, .color = TEXT_COLOR};
        add_terminal_runs(data, spec.first_unit + i, &rows[i], frame);
    }
    for (size_t i = 0; i < spec.unit_count; i++)
        bench_frame_add_line(data, spec.first_unit + i, rows[i], frame);
    free(rows);
}

#define CELL_GRID_FIELDS                                                                           \
    .font = "DejaVuSansMono.ttf", .traits.size_px = 13, .unit_count = ROW_COUNT,                   \
    .warmup_frame_count = 4, .measurements.submission = true

const bench_workload bench_editor_workload = {
    CELL_GRID_FIELDS,
    .name = "editor",
    .summary = "240x67 cells of scrolling code, with a color for each token",
    .line_width_px = PANE_WIDTH_PX - INDENT_LEVEL_COUNT * INDENT_PX,
    .generate_text = bench_generate_code,
    .build_frame = build_editor_frame,
};

const bench_workload bench_terminal_workload = {
    CELL_GRID_FIELDS,
    .name = "terminal",
    .summary = "240x67 new cells, with colors and backgrounds in runs of 3 to 14",
    .line_width_px = BENCH_WIDTH_PX - 2 * CELL_WIDTH_PX,
    .generate_text = bench_generate_prose,
    .build_frame = build_terminal_frame,
};
