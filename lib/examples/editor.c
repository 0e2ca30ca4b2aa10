// Draws an editor's text, selection and caret after a click and a few keys: editor FONT OUT.png
#include "screenshot.h"
#include "system_fonts.h"
#include "window.h"

#include <quadproof/quadproof.h>
#include <stdio.h>
#include <string.h>

static constexpr int WIDTH = 320;
static constexpr int HEIGHT = 140;
static constexpr float ORIGIN_X = 10;
static constexpr float ORIGIN_Y = 26;

static const char document[] = "Color\t" QP_INLINE_BOX_UTF8 " and emoji 🎉 keep the lines evenly "
                               "spaced.\n\nThen\tשלום עולם ends it.\nDone";

static bool draw_rect(qp_canvas *canvas, qp_rect rect, qp_color color)
{
    rect.x += ORIGIN_X;
    rect.y += ORIGIN_Y;
    return qp_draw_rect(canvas, rect, color) == QP_OK;
}

// A click right of the first line puts the caret at the end of that line, and not at the start of
// the second, which has the same offset. Shift and the arrow keys then extend a selection.
static bool handle_input(const qp_layout *layout, size_t *anchor, qp_caret *caret)
{
    qp_hit click;
    if (qp_layout_hit(layout, WIDTH, 0, &click) != QP_OK)
        return false;
    *caret = (qp_caret){.offset = click.caret, .affinity = click.affinity};
    bool ok = qp_layout_move_caret(layout, QP_MOTION_PREVIOUS_WORD, caret) == QP_OK;
    *anchor = caret->offset;
    const qp_motion keys[] = {QP_MOTION_DOWN,       QP_MOTION_DOWN,      QP_MOTION_DOWN,
                              QP_MOTION_LINE_START, QP_MOTION_NEXT_WORD, QP_MOTION_NEXT_WORD};
    for (size_t i = 0; ok && i < sizeof keys / sizeof *keys; i++)
        ok = qp_layout_move_caret(layout, keys[i], caret) == QP_OK;
    return ok;
}

static bool draw_editor(qp_canvas *canvas, const qp_layout *layout, size_t anchor, qp_caret caret)
{
    constexpr size_t MAX_RECTS = 64;
    qp_rect selection[MAX_RECTS];
    size_t count = 0;
    bool ok = qp_frame_begin(canvas, &(qp_view){.width_px = WIDTH, .height_px = HEIGHT}) == QP_OK &&
              qp_layout_get_selection(layout, anchor, caret.offset, selection, MAX_RECTS, &count) ==
                  QP_OK;
    for (size_t i = 0; ok && i < count && i < MAX_RECTS; i++)
        ok = draw_rect(canvas, selection[i], (qp_color){180, 213, 254, 255});
    const qp_layout_view *view = qp_layout_get(layout);
    for (size_t i = 0; ok && i < view->inline_box_count; i++)
        ok = draw_rect(canvas, view->inline_boxes[i].rect, (qp_color){32, 160, 96, 255});
    caret.rect.width = 2;
    return ok &&
           qp_draw_layout(canvas, layout, &(qp_placement){.x = ORIGIN_X, .y = ORIGIN_Y},
                          &(qp_paint){.color = {0, 0, 0, 255}}) == QP_OK &&
           draw_rect(canvas, caret.rect, (qp_color){208, 32, 32, 255}) &&
           qp_frame_end(canvas) == QP_OK;
}

static bool run_editor(qp_context *ctx, qp_gl *gl, const char *font_path)
{
    qp_text text = {.utf8 = document,
                    .size_px = 16,
                    .spans = &(qp_span){.end = strlen(document), .inline_box = {24, 12, 2}},
                    .span_count = 1,
                    .wrap_px = WIDTH - 2 * ORIGIN_X,
                    .line_height_px = 24,
                    .tab_width_px = 56};
    qp_canvas *canvas = nullptr;
    qp_layout *layout = nullptr;
    size_t anchor = 0;
    qp_caret caret;
    return qp_font_create(ctx, &(qp_font_desc){.path = font_path}, &text.font) == QP_OK &&
           qp_canvas_create(ctx, qp_gl_renderer(gl), nullptr, &canvas) == QP_OK &&
           qp_layout_create(ctx, &text, &layout) == QP_OK &&
           handle_input(layout, &anchor, &caret) && draw_editor(canvas, layout, anchor, caret);
}

int main(int argc, char **argv)
{
    if (argc != 3 || !window_open(WIDTH, HEIGHT)) {
        fprintf(stderr, argc != 3 ? "usage: editor FONT OUT.png\n" : "no OpenGL 3.3 context\n");
        return 2;
    }
    system_fonts fonts;
    system_fonts_init(&fonts);
    qp_gl *gl = nullptr;
    const bool drawn =
        qp_context_create(&(qp_context_desc){.font_provider = &fonts.provider}, &fonts.ctx) ==
            QP_OK &&
        qp_gl_create(fonts.ctx, &(qp_gl_desc){.get_proc_address = window_get_proc}, &gl) == QP_OK &&
        run_editor(fonts.ctx, gl, argv[1]);
    if (!drawn)
        fprintf(stderr, "%s\n", qp_context_error(fonts.ctx));
    qp_gl_destroy(gl);
    qp_context_destroy(fonts.ctx);
    system_fonts_release(&fonts);
    return drawn && save_screenshot(window_get_proc, WIDTH, HEIGHT, argv[2]) ? 0 : 2;
}
