// Draws text once into a transparent texture, and then that texture over a background:
//     texture FONT THROUGH_TEXTURE.png DIRECT.png
// The two images are equal, because the library's colors are premultiplied.
#define GL_GLEXT_PROTOTYPES
#include "screenshot.h"
#include "window.h"

#include <GL/glcorearb.h>
#include <stdio.h>

static constexpr int WIDTH = 320;
static constexpr int HEIGHT = 120;

static bool draw_text(qp_canvas *canvas, qp_font *font)
{
    const qp_text title = {.utf8 = "Text as a texture", .font = font, .size_px = 32};
    const qp_text watermark = {.utf8 = "drawn once", .font = font, .size_px = 40};
    const qp_placement centered = {
        .x = WIDTH / 2.0F, .y = HEIGHT / 2.0F, .anchor = QP_ANCHOR_CENTER};
    qp_placement rotated = centered;
    rotated.rotate_deg = -12;
    return qp_frame_begin(canvas, &(qp_view){.width_px = WIDTH, .height_px = HEIGHT}) == QP_OK &&
           qp_draw_text(canvas, &title, &centered, &(qp_paint){.color = {255, 255, 255, 255}}) ==
               QP_OK &&
           qp_draw_text(canvas, &watermark, &rotated, &(qp_paint){.color = {255, 200, 0, 160}}) ==
               QP_OK &&
           qp_frame_end(canvas) == QP_OK;
}

// Binds a framebuffer that draws into a new, transparent texture, which stays bound too.
static void bind_texture_target(void)
{
    GLuint texture = 0, framebuffer = 0;
    GL(glGenTextures)(1, &texture);
    GL(glBindTexture)(GL_TEXTURE_2D, texture);
    GL(glTexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     nullptr);
    GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GL(glGenFramebuffers)(1, &framebuffer);
    GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(glFramebufferTexture2D)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    GL(glClearColor)(0, 0, 0, 0);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
}

static void draw_background(void)
{
    GL(glBindFramebuffer)(GL_FRAMEBUFFER, 0);
    GL(glClearColor)(0.2F, 0.4F, 0.6F, 1);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
}

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = GL(glCreateShader)(stage);
    GL(glShaderSource)(shader, 1, &source, nullptr);
    GL(glCompileShader)(shader);
    GL(glAttachShader)(program, shader);
}

// Draws the texture on a full-screen triangle. Any textured mesh would work the same way.
static void draw_texture(void)
{
    const GLuint program = GL(glCreateProgram)();
    attach_shader(program, GL_VERTEX_SHADER,
                  "#version 330\n out vec2 uv; void main() {"
                  "  uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);"
                  "  gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0); }");
    attach_shader(program, GL_FRAGMENT_SHADER,
                  "#version 330\n uniform sampler2D text; in vec2 uv; out vec4 pixel;"
                  "void main() { pixel = texture(text, uv); }");
    GL(glLinkProgram)(program);
    GL(glUseProgram)(program);
    GLuint vertex_array = 0;
    GL(glGenVertexArrays)(1, &vertex_array);
    GL(glBindVertexArray)(vertex_array);
    GL(glEnable)(GL_BLEND);
    GL(glBlendFunc)(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); // GL_SRC_ALPHA would darken the edges.
    GL(glDrawArrays)(GL_TRIANGLES, 0, 3);
}

static bool draw_both_images(qp_canvas *canvas, qp_font *font, const char *textured_path,
                             const char *direct_path)
{
    bind_texture_target();
    if (!draw_text(canvas, font))
        return false;
    draw_background();
    draw_texture();
    if (!save_screenshot(window_get_proc, WIDTH, HEIGHT, textured_path))
        return false;
    draw_background();
    return draw_text(canvas, font) && save_screenshot(window_get_proc, WIDTH, HEIGHT, direct_path);
}

int main(int argc, char **argv)
{
    if (argc != 4 || !window_open(WIDTH, HEIGHT)) {
        fprintf(stderr, argc != 4 ? "usage: texture FONT THROUGH_TEXTURE.png DIRECT.png\n"
                                  : "no OpenGL 3.3 context\n");
        return 2;
    }
    qp_context *ctx = nullptr;
    qp_gl *gl = nullptr;
    qp_font *font = nullptr;
    qp_canvas *canvas = nullptr;
    const bool drawn =
        qp_context_create(nullptr, &ctx) == QP_OK &&
        qp_gl_create(ctx, &(qp_gl_desc){.get_proc_address = window_get_proc}, &gl) == QP_OK &&
        qp_font_create(ctx, &(qp_font_desc){.path = argv[1]}, &font) == QP_OK &&
        qp_canvas_create(ctx, qp_gl_renderer(gl), nullptr, &canvas) == QP_OK &&
        draw_both_images(canvas, font, argv[2], argv[3]);
    if (!drawn)
        fprintf(stderr, "%s\n", qp_context_error(ctx));
    qp_gl_destroy(gl);
    qp_context_destroy(ctx);
    return drawn ? 0 : 2;
}
