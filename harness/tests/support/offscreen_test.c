// Tests offscreen contexts and framebuffers. The argument "egl" selects that backend.
#include "support/offscreen/gl_api.h"
#include "support/offscreen/offscreen.h"
#include "test_fixture.h"

static qh_gl_backend backend;

static qh_offscreen *open_context(bool compatibility)
{
    qh_offscreen *offscreen = nullptr;
    const qh_offscreen_desc desc = {.backend = backend, .compatibility = compatibility};
    assert_succeeds(qh_offscreen_open(&desc, &offscreen, &error));
    return offscreen;
}

static void reads_premultiplied_rows_from_the_top(void **)
{
    qh_offscreen *offscreen = open_context(false);
    const qh_gl_api *gl = qh_offscreen_get_gl_api(offscreen);
    const PFNGLSCISSORPROC scissor =
        (PFNGLSCISSORPROC)qh_offscreen_get_info(offscreen)->get_proc_address("glScissor");
    for (qh_target target = 0; target < QH_TARGET_COUNT; target++) {
        assert_succeeds(qh_offscreen_bind_framebuffer(offscreen, target, 5, 3, &error));
        qh_offscreen_clear(offscreen, (qp_color){255, 100, 0, 128});
        gl->Enable(GL_SCISSOR_TEST);
        scissor(0, 0, 5, 1);
        gl->ClearColor(1.0F / 255, 2.0F / 255, 3.0F / 255, 1);
        gl->Clear(GL_COLOR_BUFFER_BIT);
        gl->Disable(GL_SCISSOR_TEST);

        qh_image image;
        assert_succeeds(qh_offscreen_read_image(offscreen, &image, &error));
        assert_memory_equal(qh_image_get_row(&image, 0), (&(qp_color){128, 50, 0, 128}), 4);
        assert_memory_equal(qh_image_get_row(&image, 2) + 4, (&(qp_color){1, 2, 3, 255}), 4);
        qh_image_free(&image);
    }
    qh_offscreen_close(offscreen);
}

static void creates_the_requested_profile(void **)
{
    for (int compatibility = 0; compatibility < 2; compatibility++) {
        qh_offscreen *offscreen = open_context(compatibility);
        GLint mask = 0;
        qh_offscreen_get_gl_api(offscreen)->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &mask);
        assert_int_equal(mask, compatibility ? GL_CONTEXT_COMPATIBILITY_PROFILE_BIT
                                             : GL_CONTEXT_CORE_PROFILE_BIT);
        qh_offscreen_close(offscreen);
    }
}

static void reports_gl_errors(void **)
{
    qh_offscreen *offscreen = open_context(false);
    assert_fails_with(qh_offscreen_bind_framebuffer(offscreen, QH_TARGET_BGRA, 1 << 20, 1, &error),
                      "1048576x1");
    assert_succeeds(qh_offscreen_bind_framebuffer(offscreen, QH_TARGET_BGRA, 4, 4, &error));
    qh_offscreen_get_gl_api(offscreen)->Enable(GL_RGBA);
    qh_image image;
    assert_fails_with(qh_offscreen_read_image(offscreen, &image, &error), "GL_INVALID_ENUM");
    qh_offscreen_close(offscreen);
}

int main(int argc, char **argv)
{
    backend = argc > 1 && strcmp(argv[1], "egl") == 0 ? QH_GL_BACKEND_EGL : QH_GL_BACKEND_AUTO;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_premultiplied_rows_from_the_top),
        cmocka_unit_test(creates_the_requested_profile),
        cmocka_unit_test(reports_gl_errors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
