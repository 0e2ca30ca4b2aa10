// Draws a terminal's screen, one text for each row: terminal FONT [FALLBACK_FONT...] OUT.png
// The cell size is fractional, and the display has 1.5 pixels per point.
#include "screenshot.h"
#include "window.h"

#include <stdio.h>
#include <string.h>

static constexpr int WIDTH = 420;
static constexpr int HEIGHT = 180;
static constexpr float MARGIN = 8;
static constexpr float CELL_WIDTH = 8.4F;
static constexpr float CELL_HEIGHT = 17.3F;
static constexpr qp_color FOREGROUND = {208, 216, 224, 255};

/// One row of the screen. The attributes apply to the first occurrence of `highlight`.
typedef struct screen_row {
    const char *utf8, *highlight;
    qp_color color, background;
    bool is_bold;
} screen_row;

static const screen_row screen[] = {
    {"╭─ jobs ───────┬──────────────╮", " jobs ", .is_bold = true},
    {"│ build 🚀     │ ███████▌░░░░ │", "███████▌░░░░", .color = {80, 220, 120, 200}},
    {"│ 漢字 test    │ ▁▂▃▅▇▅▃▂▁▂▃▅ │", " 漢字 test    ", .background = {40, 80, 170, 255}},
    {"│ cafe\u0301 👍🏽      │ failed       │", "failed", .color = {255, 96, 96, 255},
     .is_bold = true},
    {"╘══════════════╧══════════════╛", .highlight = ""},
    {"$ ", " ", .background = FOREGROUND},
};

static bool draw_screen(qp_canvas *canvas, qp_font *regular, qp_font *bold)
{
    const qp_view view = {.width_px = WIDTH, .height_px = HEIGHT, .pixel_ratio = 1.5F};
    bool ok =
        qp_frame_begin(canvas, &view) == QP_OK &&
        qp_draw_rect(canvas, (qp_rect){0, 0, WIDTH, HEIGHT}, (qp_color){16, 20, 24, 255}) == QP_OK;
    for (size_t i = 0; ok && i < sizeof screen / sizeof *screen; i++) {
        const screen_row *row = &screen[i];
        const size_t start = (size_t)(strstr(row->utf8, row->highlight) - row->utf8);
        const qp_span span = {.start = start,
                              .end = start + strlen(row->highlight),
                              .font = row->is_bold ? bold : regular,
                              .color = row->color,
                              .background = row->background};
        const qp_text text = {.utf8 = row->utf8,
                              .font = regular,
                              .size_px = 14,
                              .spans = &span,
                              .span_count = 1,
                              .line_height_px = CELL_HEIGHT,
                              .cell_width_px = CELL_WIDTH};
        const qp_placement placement = {
            .x = MARGIN, .y = MARGIN + (float)i * CELL_HEIGHT, .anchor = QP_ANCHOR_TOP_LEFT};
        ok = qp_draw_text(canvas, &text, &placement, &(qp_paint){.color = FOREGROUND}) == QP_OK;
    }
    return ok && qp_frame_end(canvas) == QP_OK;
}

static bool run_terminal(qp_context *ctx, qp_gl *gl, char **font_paths, int font_count)
{
    qp_font *fallback = nullptr, *regular = nullptr, *bold = nullptr;
    for (int i = font_count - 1; i > 0; i--)
        if (qp_font_create(ctx, &(qp_font_desc){.path = font_paths[i], .fallback = fallback},
                           &fallback) != QP_OK)
            return false;
    const qp_font_desc regular_desc = {.path = font_paths[0], .fallback = fallback};
    qp_font_desc bold_desc = regular_desc;
    bold_desc.embolden_em = 0.04F;
    qp_canvas *canvas = nullptr;
    return qp_font_create(ctx, &regular_desc, &regular) == QP_OK &&
           qp_font_create(ctx, &bold_desc, &bold) == QP_OK &&
           qp_canvas_create(ctx, qp_gl_renderer(gl), nullptr, &canvas) == QP_OK &&
           draw_screen(canvas, regular, bold);
}

int main(int argc, char **argv)
{
    if (argc < 3 || !window_open(WIDTH, HEIGHT)) {
        fprintf(stderr, argc < 3 ? "usage: terminal FONT [FALLBACK_FONT...] OUT.png\n"
                                 : "no OpenGL 3.3 context\n");
        return 2;
    }
    qp_context *ctx = nullptr;
    qp_gl *gl = nullptr;
    const bool drawn =
        qp_context_create(nullptr, &ctx) == QP_OK &&
        qp_gl_create(ctx, &(qp_gl_desc){.get_proc_address = window_get_proc}, &gl) == QP_OK &&
        run_terminal(ctx, gl, argv + 1, argc - 2);
    if (!drawn)
        fprintf(stderr, "%s\n", qp_context_error(ctx));
    qp_gl_destroy(gl);
    qp_context_destroy(ctx);
    return drawn && save_screenshot(window_get_proc, WIDTH, HEIGHT, argv[argc - 1]) ? 0 : 2;
}
