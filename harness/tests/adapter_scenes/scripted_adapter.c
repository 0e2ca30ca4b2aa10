// An adapter that prints each call and fills a bar for each item. The text of an item can make it
// misbehave, and SCRIPTED_FEATURES holds its feature flags.
#include <GL/glcorearb.h>
#include <quadproof/adapter.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CALL_GL(type, name) ((type)renderer->setup->get_proc_address(name))

typedef struct scripted_renderer {
    const qp_adapter_setup *setup;
    int frame_count;
} scripted_renderer;

static const char *get_file_name(const char *path)
{
    return strrchr(path, '/') + 1;
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    if (strstr(setup->font_path, "Mono"))
        return nullptr;
    scripted_renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer)
        renderer->setup = setup;
    printf("create %s +%zu\n", get_file_name(setup->font_path), setup->extra_font_count);
    return renderer;
}

static void fill_bar(const scripted_renderer *renderer, const qp_adapter_frame *frame,
                     const qp_adapter_item *item, int width_px)
{
    CALL_GL(PFNGLENABLEPROC, "glEnable")(GL_SCISSOR_TEST);
    CALL_GL(PFNGLSCISSORPROC, "glScissor")
    ((int)item->x, frame->height_px - (int)item->y, width_px, (int)item->size_px);
    CALL_GL(PFNGLCLEARCOLORPROC, "glClearColor")(0, 0, 0, 1);
    CALL_GL(PFNGLCLEARPROC, "glClear")(GL_COLOR_BUFFER_BIT);
    CALL_GL(PFNGLDISABLEPROC, "glDisable")(GL_SCISSOR_TEST);
}

static void bind_own_framebuffer(const scripted_renderer *renderer)
{
    GLuint framebuffer = 0;
    CALL_GL(PFNGLGENFRAMEBUFFERSPROC, "glGenFramebuffers")(1, &framebuffer);
    CALL_GL(PFNGLBINDFRAMEBUFFERPROC, "glBindFramebuffer")(GL_FRAMEBUFFER, framebuffer);
}

static void delete_current_program(const scripted_renderer *renderer)
{
    const char *source = "#version 330 core\nvoid main() { gl_Position = vec4(0.0); }";
    const GLuint program = CALL_GL(PFNGLCREATESHADERPROGRAMVPROC,
                                   "glCreateShaderProgramv")(GL_VERTEX_SHADER, 1, &source);
    CALL_GL(PFNGLUSEPROGRAMPROC, "glUseProgram")(program);
    CALL_GL(PFNGLDELETEPROGRAMPROC, "glDeleteProgram")(program);
}

static void leave_hostile_state(const scripted_renderer *renderer)
{
    const GLenum capabilities[] = {GL_SCISSOR_TEST, GL_STENCIL_TEST,       GL_DEPTH_TEST,
                                   GL_CULL_FACE,    GL_COLOR_LOGIC_OP,     GL_BLEND,
                                   GL_DEPTH_CLAMP,  GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL};
    for (size_t i = 0; i < sizeof capabilities / sizeof *capabilities; i++)
        CALL_GL(PFNGLENABLEPROC, "glEnable")(capabilities[i]);
    CALL_GL(PFNGLVIEWPORTPROC, "glViewport")(1, 1, 2, 2);
    CALL_GL(PFNGLSTENCILFUNCPROC, "glStencilFunc")(GL_NEVER, 0, 0);
    CALL_GL(PFNGLDEPTHFUNCPROC, "glDepthFunc")(GL_NEVER);
    CALL_GL(PFNGLCLEARDEPTHPROC, "glClearDepth")(0);
    CALL_GL(PFNGLCULLFACEPROC, "glCullFace")(GL_FRONT_AND_BACK);
    CALL_GL(PFNGLBLENDEQUATIONPROC, "glBlendEquation")(GL_MIN);
    CALL_GL(PFNGLPOLYGONMODEPROC, "glPolygonMode")(GL_FRONT_AND_BACK, GL_LINE);
    CALL_GL(PFNGLCOLORMASKPROC, "glColorMask")(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    bind_own_framebuffer(renderer);
}

// Returns true in the third process that calls it. The file "runs" has one byte for each.
static bool is_third_process(void)
{
    static long process_number;
    FILE *file = process_number ? nullptr : fopen("runs", "a");
    if (file) {
        fputc('.', file);
        process_number = ftell(file);
        fclose(file);
    }
    return process_number == 3;
}

static bool draw_item(const scripted_renderer *renderer, const qp_adapter_frame *frame,
                      const qp_adapter_item *item)
{
    const char *text = item->utf8;
    if (strcmp(text, "crash") == 0 || (strcmp(text, "flaky-crash") == 0 && is_third_process()))
        raise(SIGKILL);
    if (strcmp(text, "flaky") == 0 && is_third_process())
        fill_bar(renderer, frame, item, 40);
    while (strcmp(text, "hang") == 0)
        pause();
    if (strcmp(text, "fail") == 0) {
        renderer->setup->report_error("the atlas is full");
        return false;
    }
    if (strcmp(text, "error") == 0)
        CALL_GL(PFNGLENABLEPROC, "glEnable")(0);
    if (strcmp(text, "program") == 0)
        delete_current_program(renderer);
    if (strcmp(text, "blank") == 0)
        bind_own_framebuffer(renderer);
    else if (text[0])
        fill_bar(renderer, frame, item,
                 strcmp(text, "history") == 0 ? 10 * renderer->frame_count : 30);
    if (strcmp(text, "state") == 0)
        leave_hostile_state(renderer);
    return true;
}

static bool draw_frame(void *self, const qp_adapter_frame *frame)
{
    scripted_renderer *renderer = self;
    renderer->frame_count++;
    printf("frame %s%s\n", get_file_name(renderer->setup->font_path),
           frame->depth_test ? " depth_test" : "");
    bool ok = true;
    for (const qp_adapter_item *item = frame->items; ok && item < frame->items + frame->item_count;
         item++) {
        printf("[%s] %g,%g %gpx %gdeg z%.3f #%02x%02x%02x%02x font%u\n", item->utf8,
               (double)item->x, (double)item->y, (double)item->size_px, (double)item->rotate_deg,
               (double)item->depth, item->color.r, item->color.g, item->color.b, item->color.a,
               item->font);
        ok = draw_item(renderer, frame, item);
    }
    return ok;
}

const qp_adapter *qp_get_adapter(void)
{
    static qp_adapter adapter = {QP_ADAPTER_VERSION, "scripted/1.0", .create = create_renderer,
                                 .draw_frame = draw_frame, .destroy = free};
    const char *features = getenv("SCRIPTED_FEATURES");
    adapter.features = features ? (uint32_t)strtoul(features, nullptr, 0) : 0;
    return &adapter;
}
