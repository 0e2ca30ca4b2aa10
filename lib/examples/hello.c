// Draws a line of text in a GL context of its own and saves it: hello FONT OUT.png
#include "screenshot.h"
#include "window.h"

#include <stdio.h>

static constexpr int WIDTH = 320;
static constexpr int HEIGHT = 80;

static bool draw_greeting(qp_context *ctx, qp_gl *gl, const char *font_path)
{
    qp_font *font = nullptr;
    qp_canvas *canvas = nullptr;
    if (qp_font_create(ctx, &(qp_font_desc){.path = font_path}, &font) != QP_OK ||
        qp_canvas_create(ctx, qp_gl_renderer(gl), nullptr, &canvas) != QP_OK)
        return false;

    // A real program repeats the rest of this function in every frame.
    const qp_text text = {.utf8 = "Hello, quadproof", .font = font, .size_px = 32};
    const qp_placement centered = {
        .x = WIDTH / 2.0F, .y = HEIGHT / 2.0F, .anchor = QP_ANCHOR_CENTER};
    const qp_paint navy = {.color = {0, 32, 96, 255}};
    return qp_frame_begin(canvas, &(qp_view){.width_px = WIDTH, .height_px = HEIGHT}) == QP_OK &&
           qp_draw_text(canvas, &text, &centered, &navy) == QP_OK && qp_frame_end(canvas) == QP_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3 || !window_open(WIDTH, HEIGHT)) {
        fprintf(stderr, argc != 3 ? "usage: hello FONT OUT.png\n" : "no OpenGL 3.3 context\n");
        return 2;
    }
    qp_context *ctx = nullptr;
    qp_gl *gl = nullptr;
    const bool drawn =
        qp_context_create(nullptr, &ctx) == QP_OK &&
        qp_gl_create(ctx, &(qp_gl_desc){.get_proc_address = window_get_proc}, &gl) == QP_OK &&
        draw_greeting(ctx, gl, argv[1]);
    if (!drawn)
        fprintf(stderr, "%s\n", qp_context_error(ctx));
    qp_gl_destroy(gl);
    qp_context_destroy(ctx); // This also destroys the font and the canvas.
    return drawn && save_screenshot(window_get_proc, WIDTH, HEIGHT, argv[2]) ? 0 : 2;
}
