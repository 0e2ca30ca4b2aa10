// Checks the `software` pipeline's proxy framebuffer on EGL's pbuffers. Mesa stores them as it does
// windows: top-down, in BGRA or BGRX order, and sRGB-capable.
#include "proxy_fixture.h"
#include "support/memory.h"

#define EGL_NO_X11
#include <EGL/egl.h>

#define EGL(name)                                                                                  \
    ((typeof(&egl##name))qh_offscreen_get_info(f->offscreen)->get_proc_address("egl" #name))

/// The surface lasts as long as the display.
static EGLSurface create_surface(const gl_fixture *f, EGLint alpha_bits)
{
    const EGLint config_attributes[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                           {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT},
                                           {EGL_BUFFER_SIZE, 24 + alpha_bits},
                                           {EGL_DEPTH_SIZE, 24},
                                           {EGL_STENCIL_SIZE, 8},
                                           {EGL_NONE}};
    EGLDisplay display = EGL(GetCurrentDisplay)();
    EGLConfig configs[256];
    EGLint config_count = 0, size_bits = 0;
    EGL(ChooseConfig)(display, (const EGLint *)config_attributes, configs, 256, &config_count);
    for (EGLint i = 0; i < config_count; i++) {
        EGL(GetConfigAttrib)(display, configs[i], EGL_ALPHA_SIZE, &size_bits);
        if (size_bits == alpha_bits)
            return EGL(CreatePbufferSurface)(display, configs[i],
                                             (EGLint[]){EGL_WIDTH, PROXY_TARGET_WIDTH_PX,
                                                        EGL_HEIGHT, PROXY_TARGET_HEIGHT_PX,
                                                        EGL_NONE});
    }
    fail_test("no EGL config has %d bits of alpha", alpha_bits);
}

static void bind_surfaces(const gl_fixture *f, EGLSurface draw_surface, EGLSurface read_surface)
{
    assert_true(EGL(MakeCurrent)(EGL(GetCurrentDisplay)(), draw_surface, read_surface,
                                 EGL(GetCurrentContext)()));
    GL(DrawBuffer)(GL_BACK);
    GL(ReadBuffer)(GL_BACK);
}

static void set_viewport_and_scissor(const gl_fixture *f, bool is_set)
{
    GL(Viewport)(9, 30, 1, 1);
    GL(Scissor)(0, 47, 280, 131);
    (is_set ? GL(Enable) : GL(Disable))(GL_SCISSOR_TEST);
}

static void enable_srgb_conversion(const gl_fixture *f, bool is_set)
{
    (is_set ? GL(Enable) : GL(Disable))(GL_FRAMEBUFFER_SRGB);
}

static void draw_to_front_and_back(const gl_fixture *f, bool is_set)
{
    GL(DrawBuffer)(is_set ? GL_FRONT_AND_BACK : GL_BACK);
}

static void a_surface_is_drawn_through_the_proxy(void **state)
{
    const gl_fixture *f = *state;
    for (EGLint alpha_bits = 0; alpha_bits <= 8; alpha_bits += 8) {
        EGLSurface surface = create_surface(f, alpha_bits);
        bind_surfaces(f, surface, surface);
        const draw_route route =
            alpha_bits || proxy_fixture_get_llvmpipe_version(f) < 23 ? ROUTE_PROXY : ROUTE_DIRECT;
        proxy_fixture_check_case(f, (proxy_case){"a surface", .expected_route = route});
        proxy_fixture_check_case(f, (proxy_case){"a scissor box", route, 300, 160,
                                                 .apply_state = set_viewport_and_scissor});
        proxy_fixture_check_case(
            f, (proxy_case){"GL_FRAMEBUFFER_SRGB", route, .apply_state = enable_srgb_conversion});
        proxy_fixture_check_case(
            f, (proxy_case){"GL_FRONT_AND_BACK", .apply_state = draw_to_front_and_back});
        proxy_fixture_check_case(
            f, (proxy_case){"a view that is too tall", .height_px = PROXY_TARGET_HEIGHT_PX + 50});
    }
}

static void read_from_another_surface(const gl_fixture *f, bool is_set)
{
    EGLSurface draw_surface = EGL(GetCurrentSurface)(EGL_DRAW);
    bind_surfaces(f, draw_surface, is_set ? create_surface(f, 8) : draw_surface);
}

static void a_separate_read_surface_is_not_copied(void **state)
{
    const gl_fixture *f = *state;
    EGLSurface surface = create_surface(f, 8);
    bind_surfaces(f, surface, surface);
    proxy_fixture_check_case(
        f, (proxy_case){"a separate read surface", .apply_state = read_from_another_surface});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_is_drawn_through_the_proxy),
        cmocka_unit_test(a_separate_read_surface_is_not_copied),
    };
    return proxy_fixture_run_tests(QH_GL_BACKEND_EGL, tests, QH_COUNT(tests));
}
