// Draws with libquadproof and checks with libquadproof-test: hello_test FONT GOLDEN_DIR
#include <quadproof/gl.h>
#include <quadproof/test.h>

#include <locale.h>

enum { WIDTH = 320, HEIGHT = 80 };

static bool draw(qp_context *ctx, qp_gl *gl, const char *font_path)
{
    qp_font *font = NULL;
    qp_canvas *canvas = NULL;
    const qp_placement middle = {
        .x = (float)WIDTH / 2, .y = (float)HEIGHT / 2, .anchor = QP_ANCHOR_CENTER};
    return qp_font_create(ctx, &(qp_font_desc){.path = font_path}, &font) == QP_OK &&
           qp_canvas_create(ctx, qp_gl_renderer(gl), NULL, &canvas) == QP_OK &&
           qp_frame_begin(canvas, &(qp_view){.width_px = WIDTH, .height_px = HEIGHT}) == QP_OK &&
           qp_draw_text(canvas, &(qp_text){.utf8 = "Hello, quadproof", .font = font, .size_px = 32},
                        &middle, &(qp_paint){.color = {0, 32, 96, 255}}) == QP_OK &&
           qp_frame_end(canvas) == QP_OK;
}

int main(int argc, char **argv)
{
    // As GUI toolkits do, which changes how the C library writes and reads numbers.
    if (argc != 3 || !setlocale(LC_ALL, ""))
        return 2;
    qp_test *test = qp_test_open(&(qp_test_desc){.golden_dir = argv[2]});
    const qp_gl_desc desc = {.get_proc_address = qp_test_get_proc_address(test)};
    qp_context *ctx = NULL;
    qp_gl *gl = NULL;
    if (qp_test_begin(test, WIDTH, HEIGHT, (qp_color){255, 255, 255, 255}) &&
        qp_context_create(NULL, &ctx) == QP_OK && qp_gl_create(ctx, &desc, &gl) == QP_OK &&
        draw(ctx, gl, argv[1]))
        qp_test_check(test, "hello", NULL);
    qp_gl_destroy(gl);
    qp_context_destroy(ctx);
    return qp_test_close(test);
}
