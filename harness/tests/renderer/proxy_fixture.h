// Draws one hand-made list with the `software` pipeline, with and without its proxy framebuffer.
#ifndef QH_TESTS_RENDERER_PROXY_FIXTURE_H
#define QH_TESTS_RENDERER_PROXY_FIXTURE_H

#include "host_gl.h"

/// The size of the tests' framebuffers. The odd sides divide into no whole bands or vectors.
static constexpr int PROXY_TARGET_WIDTH_PX = 333;
static constexpr int PROXY_TARGET_HEIGHT_PX = 211;

typedef enum draw_route { ROUTE_DIRECT, ROUTE_PROXY } draw_route;

typedef struct proxy_case {
    const char *name;
    draw_route expected_route;
    int width_px, height_px; ///< The size of the view. 0 selects that of the framebuffer.
    bool is_sparse;          ///< The list has only a few small quads.
    /// Runs before the list is drawn with `is_set`, and afterwards without. It may be NULL.
    void (*apply_state)(const gl_fixture *f, bool is_set);
    bool expects_no_ink;
} proxy_case;

/// Runs `tests`, and returns the number of failures. Their state is a gl_fixture that has only
/// `offscreen` and `ctx`.
int proxy_fixture_run_tests(qh_gl_backend backend, const struct CMUnitTest *tests,
                            size_t test_count);

/// Returns the major version of Mesa if the driver is llvmpipe, and otherwise 0.
int proxy_fixture_get_llvmpipe_version(const gl_fixture *f);

/// Creates a renderer that holds the list's texture and has the flags of `desc`. With
/// ROUTE_DIRECT, the renderer does not recognize llvmpipe.
qp_gl *proxy_fixture_create_renderer(const gl_fixture *f, qp_gl_desc desc,
                                     draw_route allowed_route);

/// Returns the number of calls to glFlush() since the latest renderer was created.
int proxy_fixture_get_flush_count(void);

/// Makes the renderers' calls to glTexImage2D() allocate nothing. It is a valid `apply_state`.
void proxy_fixture_fail_texture_allocation(const gl_fixture *f, bool should_fail);

/// Draws the list of `test_case`, and returns the route that the renderer took.
draw_route proxy_fixture_draw_list(const gl_fixture *f, qp_gl *gl, const proxy_case *test_case);

/// Asserts that the list takes the expected route into the bound framebuffer, and that the color,
/// depth and stencil buffers end up as they do after drawing directly.
void proxy_fixture_check_case(const gl_fixture *f, proxy_case test_case);

#endif
