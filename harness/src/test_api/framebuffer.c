#include "test_api/framebuffer.h"

#include "support/offscreen/gl_api.h"
#include "support/offscreen/gl_error.h"

#define LOAD(test, type, name) ((type)qp_test_get_proc_address(test)(name))

// The header of the core profile lacks these parts of the compatibility profile.
typedef void (*push_attrib_proc)(GLbitfield mask);
typedef void (*pixel_transfer_proc)(GLenum name, GLfloat value);
static constexpr GLbitfield PIXEL_MODE_BIT = 0x20;
static constexpr GLenum MAP_COLOR = 0x0D10;
static const struct {
    GLenum scale, bias;
} CHANNEL_TRANSFERS[] = {{0x0D14, 0x0D15}, {0x0D18, 0x0D19}, {0x0D1A, 0x0D1B}, {0x0D1C, 0x0D1D}};

qp_test_loader qp_test_get_proc_address(const qp_test *test)
{
    return test && test->offscreen ? qh_offscreen_get_info(test->offscreen)->get_proc_address
                                   : nullptr;
}

static GLuint get_binding(const qh_gl_api *gl, GLenum name)
{
    GLint object = 0;
    gl->GetIntegerv(name, &object);
    return (GLuint)object;
}

// GL has no query for conditional rendering, and ending it raises an error if it is inactive. That
// error must reach neither the host's debug callback nor its next glGetError().
static void end_conditional_rendering(const qp_test *test)
{
    const qh_gl_api *gl = qh_offscreen_get_gl_api(test->offscreen);
    const bool had_debug_output = LOAD(test, PFNGLISENABLEDPROC, "glIsEnabled")(GL_DEBUG_OUTPUT);
    if (had_debug_output)
        gl->Disable(GL_DEBUG_OUTPUT);
    LOAD(test, PFNGLENDCONDITIONALRENDERPROC, "glEndConditionalRender")();
    gl->GetError();
    if (had_debug_output)
        LOAD(test, PFNGLENABLEPROC, "glEnable")(GL_DEBUG_OUTPUT);
}

// A pixel that the clear skipped would carry the previous image into this check.
static void clear_framebuffer(const qp_test *test)
{
    const qh_gl_api *gl = qh_offscreen_get_gl_api(test->offscreen);
    end_conditional_rendering(test);
    gl->Disable(GL_RASTERIZER_DISCARD);
    gl->Disable(GL_SCISSOR_TEST);
    gl->DepthMask(GL_TRUE);
    LOAD(test, PFNGLCOLORMASKPROC, "glColorMask")(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    LOAD(test, PFNGLSTENCILMASKPROC, "glStencilMask")(~0U);
    LOAD(test, PFNGLDRAWBUFFERPROC, "glDrawBuffer")(GL_COLOR_ATTACHMENT0);
    // Unlike glClear(), these calls neither read nor change the host's clear values.
    const qp_color color = qh_premultiply_color(test->background);
    const GLfloat channels[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                                (float)color.a / 255};
    LOAD(test, PFNGLCLEARBUFFERFVPROC, "glClearBufferfv")(GL_COLOR, 0, channels);
    LOAD(test, PFNGLCLEARBUFFERFIPROC, "glClearBufferfi")(GL_DEPTH_STENCIL, 0, 1, 0);
}

static bool bind_and_clear(qp_test *test, int width, int height, qh_error *error)
{
    if (!test->offscreen)
        return qh_fail(error, "the test was opened with QP_TEST_CONTEXT_NONE");
    if (width < 1 || height < 1)
        return qh_fail(error, "width_px and height_px must be positive, not %dx%d", width, height);
    qh_offscreen_make_current(test->offscreen);
    const qh_gl_api *gl = qh_offscreen_get_gl_api(test->offscreen);
    const GLenum pending_error = gl->GetError();
    if (pending_error != GL_NO_ERROR)
        return qh_fail(error, "an earlier call left the OpenGL error %s",
                       qh_get_gl_error_name(pending_error));
    if (!qh_offscreen_bind_framebuffer(test->offscreen, QH_TARGET_RGBA_DEPTH, width, height, error))
        return false;
    test->framebuffer = get_binding(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    clear_framebuffer(test);
    return true;
}

bool qp_test_begin(qp_test *test, int width_px, int height_px, qp_color background)
{
    if (!test)
        return false;
    qh_error error;
    test->background = background;
    test->framebuffer = 0;
    if (bind_and_clear(test, width_px, height_px, &error))
        return true;
    qh_error_set(&error, "qp_test_begin: %s", error.message);
    return qh_session_report_error(test, &error);
}

// In the compatibility profile, glReadPixels() scales, biases and maps each channel.
static bool read_without_pixel_transfer(const qp_test *test, qh_image *image, qh_error *error)
{
    const pixel_transfer_proc set_transfer = LOAD(test, pixel_transfer_proc, "glPixelTransferf");
    LOAD(test, push_attrib_proc, "glPushAttrib")(PIXEL_MODE_BIT);
    set_transfer(MAP_COLOR, 0);
    for (size_t i = 0; i < QH_COUNT(CHANNEL_TRANSFERS); i++) {
        set_transfer(CHANNEL_TRANSFERS[i].scale, 1);
        set_transfer(CHANNEL_TRANSFERS[i].bias, 0);
    }
    const bool ok = qh_offscreen_read_image(test->offscreen, image, error);
    qp_test_get_proc_address(test)("glPopAttrib")();
    return ok;
}

static bool is_blank(const qh_image *image)
{
    for (size_t i = 1; i < qh_image_get_pixel_count(image); i++)
        if (!qh_is_same_color(image->pixels[i], image->pixels[0]))
            return false;
    return true;
}

bool qh_session_read_framebuffer(qp_test *test, qh_image *image, qh_result *result, qh_error *error)
{
    if (!test->framebuffer)
        return qh_fail(error, "no qp_test_begin() has succeeded");
    const bool was_current = qh_offscreen_is_current(test->offscreen);
    qh_offscreen_make_current(test->offscreen);
    const qh_gl_api *gl = qh_offscreen_get_gl_api(test->offscreen);
    const GLuint draw_framebuffer = get_binding(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, test->framebuffer);
    LOAD(test, PFNGLREADBUFFERPROC, "glReadBuffer")(GL_COLOR_ATTACHMENT0);
    if (!(test->compatibility ? read_without_pixel_transfer(test, image, error)
                              : qh_offscreen_read_image(test->offscreen, image, error)))
        return false;
    for (size_t i = 0; test->background.a == UINT8_MAX && i < qh_image_get_pixel_count(image); i++)
        image->pixels[i].a = UINT8_MAX;

    // A renderer may bind something else after it has drawn, so only a blank image fails.
    if (draw_framebuffer != test->framebuffer && is_blank(image))
        qh_result_add_failure(
            result, QH_CHECK_RENDER,
            qh_format_string(
                "nothing was drawn: GL_DRAW_FRAMEBUFFER_BINDING is framebuffer %u, but "
                "qp_test_begin() bound framebuffer %u, which is the one that is checked",
                draw_framebuffer, test->framebuffer));
    else if (!was_current && is_blank(image))
        qh_result_add_failure(result, QH_CHECK_RENDER,
                              qh_format_string("nothing was drawn: another OpenGL context was made "
                                               "current after qp_test_begin()"));
    return true;
}
