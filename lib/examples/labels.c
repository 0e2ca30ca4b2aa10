// Draws labels on cubes in a GLFW window, with an orbiting camera: labels FONT [OUT.png]
// With a second argument it saves the first frame and exits.
#include "screenshot.h"

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <cglm/cam.h>
#include <stdio.h>
#include <string.h>

static constexpr int CUBE_COUNT = 3;
static constexpr int LABEL_COUNT = CUBE_COUNT + 1;

static const struct cube {
    const char *name;
    float position[3];
    uint8_t color[3];
} cubes[CUBE_COUNT] = {
    {"Copper", {-2.5F, 0, 0.7F}, {224, 112, 80}},
    {"Ελαιώνας", {0.4F, 0, 2}, {96, 176, 112}},
    {"Лазурь", {1.3F, 0, -1.8F}, {80, 144, 224}},
};

static const qp_color white = {255, 255, 255, 255};

typedef struct app {
    GLFWwindow *window;
    GLuint cube_program;
    qp_context *ctx;
    qp_gl *gl;
    qp_canvas *canvas;
    qp_font *font;
    qp_label *labels[LABEL_COUNT];
} app;

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

// The cubes are the application's own geometry. Each instance is one face, with no vertex buffer.
static GLuint create_cube_program(void)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER,
                  "#version 330 core\n"
                  "uniform mat4 view, projection;\n"
                  "uniform vec3 position, color;\n"
                  "flat out vec3 lit;\n"
                  "const float light[6] = float[](178, 178, 140, 217, 160, 255);\n"
                  "void main() {\n"
                  "    int face = gl_InstanceID;\n"
                  "    vec3 p = 1.4 * (vec3(face & 1, gl_VertexID & 1, gl_VertexID >> 1) - 0.5);\n"
                  "    p = face < 2 ? p : face < 4 ? p.zxy : p.yzx;\n"
                  "    gl_Position = projection * view * vec4(position + p, 1);\n"
                  "    lit = color * light[face] / (255.0 * 255.0);\n"
                  "}\n");
    attach_shader(program, GL_FRAGMENT_SHADER,
                  "#version 330 core\n"
                  "flat in vec3 lit;\n"
                  "out vec4 pixel;\n"
                  "void main() { pixel = vec4(lit, 1); }\n");
    glLinkProgram(program);
    return program;
}

// The GL state is set once, because quadproof restores all the state that it changes.
static void prepare_cubes(app *self)
{
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    self->cube_program = create_cube_program();
    glUseProgram(self->cube_program);
    glEnable(GL_DEPTH_TEST);
    glClearColor(32 / 255.0F, 40 / 255.0F, 48 / 255.0F, 1);
}

static void draw_cubes(GLuint program, const qp_view *view)
{
    glViewport(0, 0, view->width_px, view->height_px);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    for (int i = 0; i < CUBE_COUNT; i++) {
        const uint8_t *color = cubes[i].color;
        glUniform3fv(glGetUniformLocation(program, "position"), 1, cubes[i].position);
        glUniform3f(glGetUniformLocation(program, "color"), color[0], color[1], color[2]);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 6);
    }
}

static bool create_label(app *self, int index, const char *name, float x, float y, float z)
{
    const qp_text text = {.utf8 = name, .font = self->font, .size_px = 20};
    const qp_placement placement = {QP_SPACE_WORLD, x, y, z, .anchor = QP_ANCHOR_BOTTOM};
    const qp_paint paint = {.color = white, .box_color = {0, 0, 0, 160}, .box_padding_px = 4};
    return qp_label_create(self->ctx, &text, &placement, &paint, &self->labels[index]) == QP_OK;
}

static bool prepare_text(app *self, const char *font_path)
{
    const qp_gl_desc gl = {.get_proc_address = glfwGetProcAddress};
    bool ok =
        qp_context_create(nullptr, &self->ctx) == QP_OK &&
        qp_gl_create(self->ctx, &gl, &self->gl) == QP_OK &&
        qp_canvas_create(self->ctx, qp_gl_renderer(self->gl), nullptr, &self->canvas) == QP_OK &&
        qp_font_create(self->ctx, &(qp_font_desc){.path = font_path}, &self->font) == QP_OK;
    for (int i = 0; ok && i < CUBE_COUNT; i++)
        ok = create_label(self, i, cubes[i].name, cubes[i].position[0], 1, cubes[i].position[2]);
    return ok &&
           create_label(self, CUBE_COUNT, "This label is partly behind a cube", 0.4F, -0.7F, 0);
}

static bool draw_text(const app *self, const qp_view *view)
{
    bool ok = qp_frame_begin(self->canvas, view) == QP_OK;
    for (int i = 0; ok && i < LABEL_COUNT; i++)
        ok = qp_draw_label(self->canvas, self->labels[i]) == QP_OK;
    const qp_text hint = {.utf8 = "Escape closes the window", .font = self->font, .size_px = 14};
    const qp_placement corner = {.x = 10, .y = 20};
    return ok && qp_draw_text(self->canvas, &hint, &corner, &(qp_paint){.color = white}) == QP_OK &&
           qp_frame_end(self->canvas) == QP_OK;
}

// Returns false while the window is minimized.
static bool update_view(GLFWwindow *window, float angle, qp_view *view)
{
    glfwGetFramebufferSize(window, &view->width_px, &view->height_px);
    glfwGetWindowContentScale(window, &view->pixel_ratio, nullptr);
    if (!view->width_px || !view->height_px)
        return false;
    mat4 matrix;
    glm_lookat((vec3){8 * sinf(angle), 3.1F, 8 * cosf(angle)}, GLM_VEC3_ZERO, GLM_YUP, matrix);
    memcpy(view->view, matrix, sizeof view->view);
    const float aspect = (float)view->width_px / (float)view->height_px;
    glm_perspective(glm_rad(40), aspect, 0.1F, 1000, matrix);
    memcpy(view->projection, matrix, sizeof view->projection);
    return true;
}

static bool run_main_loop(const app *self, const char *png_path)
{
    while (!glfwWindowShouldClose(self->window) && !glfwGetKey(self->window, GLFW_KEY_ESCAPE)) {
        qp_view view = {};
        if (!update_view(self->window, png_path ? 0 : (float)glfwGetTime() / 3, &view)) {
            glfwWaitEvents();
            continue;
        }
        draw_cubes(self->cube_program, &view);
        if (!draw_text(self, &view))
            return false;
        if (png_path)
            return save_screenshot(glfwGetProcAddress, view.width_px, view.height_px, png_path);
        glfwSwapBuffers(self->window);
        glfwPollEvents();
    }
    return true;
}

static void print_glfw_error(int code, const char *description)
{
    fprintf(stderr, "GLFW error %#x: %s\n", (unsigned)code, description);
}

static GLFWwindow *open_window(void)
{
    glfwSetErrorCallback(print_glfw_error);
    if (!glfwInit())
        return nullptr;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(640, 400, "quadproof labels", nullptr, nullptr);
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
    }
    return window;
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fputs("usage: labels FONT [OUT.png]\n", stderr);
        return 2;
    }
    app state = {.window = open_window()};
    bool ok = state.window;
    if (ok) {
        prepare_cubes(&state);
        ok = prepare_text(&state, argv[1]) && run_main_loop(&state, argv[2]);
        if (!ok && *qp_context_error(state.ctx))
            fprintf(stderr, "%s\n", qp_context_error(state.ctx));
    }
    qp_gl_destroy(state.gl);
    qp_context_destroy(state.ctx); // This also destroys the font, the labels and the canvas.
    glfwTerminate();
    return ok ? 0 : 2;
}
