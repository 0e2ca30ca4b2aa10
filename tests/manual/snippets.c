// Gives the manual's C snippets the variables that they assume: snippets FONT OUT.png
#include "screenshot.h"
#include "window.h"

#include <string.h>

enum { WIDTH = 320, HEIGHT = 80 };

// Its two glyphs are solid squares, which the golden's scene draws as rectangles.
static void draw_own_image(qp_context *ctx, qp_canvas *canvas)
{
    qp_font *font = NULL;
    uint8_t coverage[16 * 8];
    memset(coverage, UINT8_MAX, sizeof coverage);
#include "baked-fonts.inc"
    qp_frame_begin(canvas, &(qp_view){.width_px = WIDTH, .height_px = HEIGHT});
    qp_draw_text(canvas, &(qp_text){.utf8 = "AB A", .font = font, .size_px = 8},
                 &(qp_placement){.x = 100, .y = 40}, &(qp_paint){.color.a = UINT8_MAX});
    qp_frame_end(canvas);
}

int main(int argc, char **argv)
{
    if (argc != 3 || !window_open(WIDTH, HEIGHT))
        return 2;
    const char *font_path = argv[1];
    qp_gl_proc (*get_proc_address)(const char *name) = window_get_proc;
    qp_context *ctx = NULL;
    qp_font *font = NULL;
    qp_gl *gl = NULL;
    qp_canvas *canvas = NULL;
#include "library.inc"
    draw_own_image(ctx, canvas);
    qp_gl_destroy(gl);
    qp_context_destroy(ctx);
    return save_screenshot(window_get_proc, WIDTH, HEIGHT, argv[2]) ? 0 : 2;
}
