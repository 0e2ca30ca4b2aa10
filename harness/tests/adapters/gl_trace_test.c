// The argument, "egl" or "osmesa", selects the backend.
#include "support/gl_trace/trace.h"
#include "test_fixture.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#include <dlfcn.h>

#define GL(name) ((typeof(&gl##name))qh_gl_trace_get_proc_address("gl" #name))

static qh_gl_backend backend = QH_GL_BACKEND_EGL;
static qh_offscreen *offscreen;
static qh_gl_trace *trace;

static int begin_trace(void **)
{
    const qh_offscreen_desc desc = {.backend = backend, .compatibility = true};
    assert_succeeds(qh_offscreen_open(&desc, &offscreen, &error));
    assert_succeeds(qh_offscreen_bind_framebuffer(offscreen, QH_TARGET_RGBA_DEPTH, 8, 8, &error));
    trace = qh_gl_trace_create(offscreen);
    qh_gl_trace_begin(trace);
    return 0;
}

static int end_trace(void **)
{
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
    qh_gl_trace_end(trace);
    qh_gl_trace_destroy(trace);
    qh_offscreen_close(offscreen);
    return 0;
}

static uint64_t count_draws(void)
{
    return qh_gl_trace_get_counters(trace).draws;
}

static void calls_are_counted_on_every_route_to_gl(void **)
{
    GL(DrawArrays)(GL_POINTS, 0, 0);
    GL(DrawArraysEXT)(GL_POINTS, 0, 0);
    assert_int_equal(count_draws(), 2);
    void *libgl = backend == QH_GL_BACKEND_EGL ? dlopen("libGL.so.1", RTLD_NOW) : nullptr;
    if (!libgl)
        return;
    ((typeof(&glDrawArrays))dlsym(libgl, "glDrawArrays"))(GL_POINTS, 0, 0);
    qp_gl_proc (*glx_loader)(const char *) =
        (qp_gl_proc (*)(const char *))dlsym(libgl, "glXGetProcAddress");
    ((typeof(&glDrawArraysInstanced))glx_loader("glDrawArraysInstanced"))(GL_POINTS, 0, 0, 1);
    assert_int_equal(count_draws(), 4);
}

static void calls_outside_the_trace_are_not_counted(void **)
{
    qh_gl_trace_end(trace);
    GL(Rectf)(0, 0, 1, 1);
    qh_gl_trace_set_paused(trace, true);
    qh_gl_trace_begin(trace);
    GL(Rectf)(0, 0, 1, 1);
    assert_int_equal(count_draws(), 0);
}

static void a_display_list_counts_as_the_draws_that_it_replays(void **)
{
    const GLuint list = GL(GenLists)(3);
    GL(NewList)(list + 1, GL_COMPILE);
    GL(Begin)(GL_QUADS);
    GL(End)();
    GL(Rectf)(0, 0, 1, 1);
    GL(EndList)();
    assert_int_equal(count_draws(), 0);
    GL(CallList)(list + 1);
    assert_int_equal(count_draws(), 2);
    GL(ListBase)(list);
    GL(CallLists)(3, GL_UNSIGNED_BYTE, (GLubyte[]){1, 0, 1});
    assert_int_equal(count_draws(), 6);
    GL(DeleteLists)(list, 2);
    assert_int_equal(qh_gl_trace_get_counters(trace).live_objects[QH_GL_OBJECT_DISPLAY_LIST], 1);
}

static void textures_and_objects_are_counted_until_they_are_deleted(void **)
{
    static const GLubyte texels[8 * 4 * 4];
    GLuint textures[3], buffer, host_texture;
    qh_gl_trace_end(trace);
    GL(GenTextures)(1, &host_texture);
    GL(BindTexture)(GL_TEXTURE_2D, host_texture);
    qh_gl_trace_begin(trace);

    GL(GenTextures)(3, textures);
    GL(GenBuffers)(1, &buffer);
    GL(DeleteShader)(GL(CreateShader)(GL_VERTEX_SHADER));
    GL(BindTexture)(GL_TEXTURE_2D, textures[0]);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    GL(GenerateMipmap)(GL_TEXTURE_2D);
    GL(BindTexture)(GL_TEXTURE_2D_ARRAY, textures[1]);
    GL(TexImage3D)(GL_TEXTURE_2D_ARRAY, 0, GL_R8, 8, 8, 2, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    GL(TexSubImage3D)(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 1, 4, 2, 1, GL_RED, GL_UNSIGNED_BYTE, texels);
    GL(BindTexture)(GL_TEXTURE_2D, host_texture);

    qh_gl_counters counters = qh_gl_trace_get_counters(trace);
    assert_int_equal(counters.uploads, 2);
    assert_int_equal(counters.upload_bytes, 128 + 8);
    assert_int_equal(counters.texture_bytes, (32 + 8 + 2 + 1) * 4 + 128);
    assert_int_equal(counters.live_objects[QH_GL_OBJECT_TEXTURE], 3);
    assert_int_equal(counters.live_objects[QH_GL_OBJECT_BUFFER], 1);
    assert_int_equal(counters.live_objects[QH_GL_OBJECT_SHADER], 0);
    GLint binding = 0;
    GL(GetIntegerv)(GL_TEXTURE_BINDING_2D, &binding);
    assert_int_equal(binding, host_texture);

    GL(DeleteTextures)(1, textures);
    counters = qh_gl_trace_get_counters(trace);
    assert_int_equal(counters.texture_bytes, 128);
    assert_int_equal(counters.live_objects[QH_GL_OBJECT_TEXTURE], 2);
}

typedef struct test_hooks {
    qh_gl_hooks hooks;
    qh_gl_upload_action action;
} test_hooks;

static qh_gl_upload_action filter_upload(qh_gl_hooks *self, size_t)
{
    return ((test_hooks *)self)->action;
}

static uint8_t read_last_texel(void)
{
    qh_gl_texture_images images;
    assert_succeeds(qh_gl_trace_read_textures(trace, &images, &error));
    assert_int_equal(images.count, 1);
    const uint8_t coverage = qh_image_get_row(&images.items[0].image, 1)[1].a;
    qh_gl_texture_images_free(&images);
    return coverage;
}

static void uploads_can_be_dropped_and_delayed(void **)
{
    GLuint texture;
    GL(GenTextures)(1, &texture);
    GL(BindTexture)(GL_TEXTURE_2D, texture);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_ALPHA, 2, 2, 0, GL_ALPHA, GL_UNSIGNED_BYTE,
                   (GLubyte[]){1, 2, 0, 0, 3, 4});
    test_hooks hooks = {{.filter_upload = filter_upload}, QH_GL_UPLOAD_DROP};
    qh_gl_trace_set_hooks(trace, &hooks.hooks);
    GLubyte texels[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 99};
    GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, 7);
    GL(PixelStorei)(GL_UNPACK_SKIP_PIXELS, 1);
    GL(TexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL_ALPHA, GL_UNSIGNED_BYTE, texels);
    qh_gl_trace_apply_delayed_uploads(trace);
    assert_int_equal(read_last_texel(), 4);

    hooks.action = QH_GL_UPLOAD_DELAY;
    GL(TexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL_ALPHA, GL_UNSIGNED_BYTE, texels);
    assert_int_equal(read_last_texel(), 4);
    memset(texels, 0, sizeof texels);
    GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, 0);
    GL(BindTexture)(GL_TEXTURE_2D, 0);
    qh_gl_trace_apply_delayed_uploads(trace);
    assert_int_equal(read_last_texel(), 99);
}

static void mask_red(qh_gl_hooks *)
{
    GL(ColorMask)(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    GL(DrawArrays)(GL_POINTS, 0, 0);
}

static void unmask_red(qh_gl_hooks *)
{
    GL(ColorMask)(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void draw_hooks_change_state_for_one_draw_and_are_not_traced(void **)
{
    qh_offscreen_clear(offscreen, (qp_color){});
    qh_gl_hooks hooks = {.before_draw = mask_red, .after_draw = unmask_red};
    qh_gl_trace_set_hooks(trace, &hooks);
    GL(Rectf)(-1, -1, 0, 1);
    qh_gl_trace_set_hooks(trace, nullptr);
    GL(Rectf)(0, -1, 1, 1);
    assert_int_equal(count_draws(), 2);
    qh_image image;
    assert_succeeds(qh_offscreen_read_image(offscreen, &image, &error));
    assert_true(qh_is_same_color(image.pixels[0], (qp_color){0, 255, 255, 255}));
    assert_true(qh_is_same_color(image.pixels[7], (qp_color){255, 255, 255, 255}));
    qh_image_free(&image);
}

#define traced_test(test) cmocka_unit_test_setup_teardown(test, begin_trace, end_trace)

int main(int argc, char **argv)
{
    backend = argc > 1 && strcmp(argv[1], "osmesa") == 0 ? QH_GL_BACKEND_OSMESA : QH_GL_BACKEND_EGL;
    const struct CMUnitTest tests[] = {
        traced_test(calls_are_counted_on_every_route_to_gl),
        traced_test(calls_outside_the_trace_are_not_counted),
        traced_test(a_display_list_counts_as_the_draws_that_it_replays),
        traced_test(textures_and_objects_are_counted_until_they_are_deleted),
        traced_test(uploads_can_be_dropped_and_delayed),
        traced_test(draw_hooks_change_state_for_one_draw_and_are_not_traced),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
