// Checks the `software` pipeline's proxy framebuffer on framebuffer objects and on OSMesa's buffer.
#include "proxy_fixture.h"

#include "support/memory.h"
#include <stdlib.h>

typedef struct framebuffer_desc {
    GLenum internal_format, format; ///< `format` selects the channel order of an unsized format.
    bool has_depth;
} framebuffer_desc;

static const framebuffer_desc BGRA_DEPTH = {GL_RGBA, GL_BGRA, true};
static const framebuffer_desc RGBA_DEPTH = {GL_RGBA8, GL_RGBA, true};

static void attach_texture(const gl_fixture *f, GLenum attachment, GLenum internal_format,
                           GLenum format, GLenum type)
{
    GLuint texture = 0;
    GL(GenTextures)(1, &texture);
    GL(BindTexture)(GL_TEXTURE_2D, texture);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, (GLint)internal_format, PROXY_TARGET_WIDTH_PX,
                   PROXY_TARGET_HEIGHT_PX, 0, format, type, nullptr);
    GL(FramebufferTexture2D)(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

/// The framebuffer lasts as long as the context.
static void bind_new_framebuffer(const gl_fixture *f, framebuffer_desc desc)
{
    GLuint framebuffer = 0;
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    attach_texture(f, GL_COLOR_ATTACHMENT0, desc.internal_format, desc.format, GL_UNSIGNED_BYTE);
    if (desc.has_depth)
        attach_texture(f, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL,
                       GL_UNSIGNED_INT_24_8);
}

static void the_route_follows_the_format_and_the_pixels_do_not(void **state)
{
    const gl_fixture *f = *state;
    const int version = proxy_fixture_get_llvmpipe_version(f);
    const struct {
        const char *name;
        framebuffer_desc desc;
        bool uses_proxy;
    } formats[] = {
        {"BGRA8 with depth", BGRA_DEPTH, true},
        {"RGBA8 with depth", RGBA_DEPTH, true},
        {"RGB8 with depth", {GL_RGB8, GL_RGB, true}, version < 23},
        {"RGBA8", {GL_RGBA8, GL_RGBA, false}, version < 24},
        {"BGRA8", {GL_RGBA, GL_BGRA, false}, false},
        {"sRGB", {GL_SRGB8_ALPHA8, GL_RGBA, true}, false},
        {"RGB10_A2", {GL_RGB10_A2, GL_RGBA, true}, false},
        {"RGBA16F", {GL_RGBA16F, GL_RGBA, true}, false},
        {"RG8", {GL_RG8, GL_RG, true}, false},
    };
    for (size_t i = 0; i < QH_COUNT(formats); i++) {
        bind_new_framebuffer(f, formats[i].desc);
        proxy_fixture_check_case(
            f, (proxy_case){formats[i].name,
                            .expected_route = formats[i].uses_proxy ? ROUTE_PROXY : ROUTE_DIRECT});
    }
}

static void set_viewport_and_scissor(const gl_fixture *f, bool is_set)
{
    GL(Viewport)(21, 13, 1, 1);
    GL(Scissor)(38, 30, 251, 500);
    (is_set ? GL(Enable) : GL(Disable))(GL_SCISSOR_TEST);
}

static void set_negative_viewport(const gl_fixture *f, bool)
{
    GL(Viewport)(-17, -70, 1, 1);
}

static void set_empty_scissor(const gl_fixture *f, bool is_set)
{
    GL(Scissor)(40, 40, 0, 0);
    (is_set ? GL(Enable) : GL(Disable))(GL_SCISSOR_TEST);
}

static void disable_read_buffer(const gl_fixture *f, bool is_set)
{
    GLint read_buffer = 0;
    GL(GetIntegerv)(GL_READ_BUFFER, &read_buffer);
    assert_int_equal(read_buffer, is_set ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    GL(ReadBuffer)(is_set ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

static void add_draw_buffer(const gl_fixture *f, bool is_set)
{
    attach_texture(f, GL_COLOR_ATTACHMENT1, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
    GL(DrawBuffers)(is_set ? 2 : 1, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

static void select_missing_draw_buffer(const gl_fixture *f, bool is_set)
{
    GL(DrawBuffer)(is_set ? GL_COLOR_ATTACHMENT3 : GL_COLOR_ATTACHMENT0);
}

/// No sample passes during the query, so GL_QUERY_WAIT discards every draw.
static void set_failing_condition(const gl_fixture *f, bool is_set)
{
    if (!is_set) {
        GL(EndConditionalRender)();
        return;
    }
    GLuint query = 0;
    GL(GenQueries)(1, &query);
    GL(BeginQuery)(GL_SAMPLES_PASSED, query);
    GL(EndQuery)(GL_SAMPLES_PASSED);
    GL(BeginConditionalRender)(query, GL_QUERY_WAIT);
}

static void the_host_state_applies_as_in_direct_drawing(void **state)
{
    const proxy_case cases[] = {
        {"a viewport and a scissor box", ROUTE_PROXY, 290, 170,
         .apply_state = set_viewport_and_scissor},
        {"a negative viewport origin", ROUTE_PROXY, .apply_state = set_negative_viewport},
        {"no read buffer", ROUTE_PROXY, .apply_state = disable_read_buffer},
        {"a failing condition", ROUTE_PROXY, .apply_state = set_failing_condition,
         .expects_no_ink = true},
        {"an empty scissor box", .apply_state = set_empty_scissor, .expects_no_ink = true},
        {"two draw buffers", .apply_state = add_draw_buffer},
        {"a missing draw buffer", .apply_state = select_missing_draw_buffer,
         .expects_no_ink = true},
        {"a view that is too wide", .width_px = PROXY_TARGET_WIDTH_PX + 50},
        {"a view that is too tall", .height_px = PROXY_TARGET_HEIGHT_PX + 50},
        {"no texture memory", .apply_state = proxy_fixture_fail_texture_allocation},
        {"a sparse list", .is_sparse = true},
    };
    for (int is_bgra = 0; is_bgra < 2; is_bgra++) {
        bind_new_framebuffer(*state, is_bgra ? BGRA_DEPTH : RGBA_DEPTH);
        for (size_t i = 0; i < QH_COUNT(cases); i++)
            proxy_fixture_check_case(*state, cases[i]);
    }
}

static void an_incomplete_or_multisampled_framebuffer_is_drawn_directly(void **state)
{
    const gl_fixture *f = *state;
    qp_gl *gl = proxy_fixture_create_renderer(f, (qp_gl_desc){}, ROUTE_PROXY);
    GLuint framebuffer = 0, renderbuffer = 0;
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    assert_int_equal(proxy_fixture_draw_list(f, gl, &(proxy_case){}), ROUTE_DIRECT);
    assert_int_equal(qh_offscreen_take_gl_error(f->offscreen), GL_INVALID_FRAMEBUFFER_OPERATION);

    GL(GenRenderbuffers)(1, &renderbuffer);
    GL(BindRenderbuffer)(GL_RENDERBUFFER, renderbuffer);
    GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, 1, GL_RGBA8, PROXY_TARGET_WIDTH_PX,
                                       PROXY_TARGET_HEIGHT_PX);
    GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                renderbuffer);
    assert_int_equal(proxy_fixture_draw_list(f, gl, &(proxy_case){}), ROUTE_DIRECT);
    assert_int_equal(qh_offscreen_take_gl_error(f->offscreen), GL_NO_ERROR);
    qp_gl_destroy(gl);
}

static void many_raster_threads_draw_directly(void **state)
{
    bind_new_framebuffer(*state, RGBA_DEPTH);
    setenv("LP_NUM_THREADS", "32", true);
    proxy_fixture_check_case(*state, (proxy_case){"32 threads", .width_px = PROXY_TARGET_WIDTH_PX});
    setenv("LP_NUM_THREADS", "2", true);
}

static int count_framebuffers(const gl_fixture *f)
{
    int framebuffer_count = 0;
    for (GLuint name = 1; name < 500; name++)
        framebuffer_count += GL(IsFramebuffer)(name);
    return framebuffer_count;
}

static void the_proxy_is_counted_and_deleted_unless_abandoned(void **state)
{
    const gl_fixture *f = *state;
    if (!proxy_fixture_get_llvmpipe_version(f))
        skip();
    bind_new_framebuffer(f, BGRA_DEPTH);
    const int host_count = count_framebuffers(f);
    for (int should_abandon = 0; should_abandon < 2; should_abandon++) {
        qp_gl *gl = proxy_fixture_create_renderer(f, (qp_gl_desc){}, ROUTE_PROXY);
        const uint64_t atlas_bytes = qp_gl_texture_bytes(gl);
        GL(Enable)(GL_INVALID_ENUM); // The host's error must stay pending.
        assert_int_equal(proxy_fixture_draw_list(f, gl, &(proxy_case){}), ROUTE_PROXY);
        assert_int_equal(qh_offscreen_take_gl_error(f->offscreen), GL_INVALID_ENUM);
        assert_int_equal(qp_gl_texture_bytes(gl) - atlas_bytes, 2 * 384 * 128 * 4);
        (should_abandon ? qp_gl_abandon : qp_gl_destroy)(gl);
        assert_int_equal(count_framebuffers(f), host_count + 2 * should_abandon);
    }
}

static void the_first_upload_after_a_proxied_frame_flushes(void **state)
{
    const gl_fixture *f = *state;
    for (int has_depth = 0; has_depth < 2; has_depth++) {
        bind_new_framebuffer(f, (framebuffer_desc){GL_RGBA, GL_BGRA, has_depth});
        qp_gl *gl = proxy_fixture_create_renderer(f, (qp_gl_desc){}, ROUTE_PROXY);
        const draw_route route = proxy_fixture_draw_list(f, gl, &(proxy_case){});
        const int flush_count = proxy_fixture_get_flush_count();
        for (int i = 0; i < 2; i++)
            gl_fixture_assert_ok(f,
                                 qp_gl_renderer(gl)->draw(qp_gl_renderer(gl), &(qp_draw_list){}));
        assert_int_equal(proxy_fixture_get_flush_count() - flush_count, route == ROUTE_PROXY);
        qp_gl_destroy(gl);
    }
}

static void the_buffer_of_osmesa_is_drawn_through_the_proxy(void **state)
{
    const gl_fixture *f = *state;
    const qh_offscreen_info *info = qh_offscreen_get_info(f->offscreen);
    if (info->backend != QH_GL_BACKEND_OSMESA)
        skip();
    // The functions are declared here so that the test builds without OSMesa's header.
    typedef void *create_function(GLenum format, GLint depth, GLint stencil, GLint accum, void *);
    typedef GLboolean bind_function(void *context, void *buffer, GLenum type, GLsizei, GLsizei);
    typedef void destroy_function(void *context);
    static qp_color buffer[PROXY_TARGET_WIDTH_PX * PROXY_TARGET_HEIGHT_PX];
    const GLenum formats[] = {GL_RGBA, 1}; // These are OSMESA_RGBA and OSMESA_BGRA.
    for (size_t i = 0; i < QH_COUNT(formats); i++) {
        void *context = ((create_function *)info->get_proc_address("OSMesaCreateContextExt"))(
            formats[i], 24, 8, 0, nullptr);
        assert_true(((bind_function *)info->get_proc_address("OSMesaMakeCurrent"))(
            context, buffer, GL_UNSIGNED_BYTE, PROXY_TARGET_WIDTH_PX, PROXY_TARGET_HEIGHT_PX));
        proxy_fixture_check_case(f, (proxy_case){"OSMesa", .expected_route = ROUTE_PROXY});
        proxy_fixture_check_case(f, (proxy_case){"OSMesa with a scissor box", ROUTE_PROXY, 290, 170,
                                                 .apply_state = set_viewport_and_scissor});
        qh_offscreen_make_current(f->offscreen);
        ((destroy_function *)info->get_proc_address("OSMesaDestroyContext"))(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_route_follows_the_format_and_the_pixels_do_not),
        cmocka_unit_test(the_host_state_applies_as_in_direct_drawing),
        cmocka_unit_test(many_raster_threads_draw_directly),
        cmocka_unit_test(an_incomplete_or_multisampled_framebuffer_is_drawn_directly),
        cmocka_unit_test(the_proxy_is_counted_and_deleted_unless_abandoned),
        cmocka_unit_test(the_first_upload_after_a_proxied_frame_flushes),
        cmocka_unit_test(the_buffer_of_osmesa_is_drawn_through_the_proxy),
    };
    return proxy_fixture_run_tests(QH_GL_BACKEND_AUTO, tests, QH_COUNT(tests));
}
