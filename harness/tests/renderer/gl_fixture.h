// A test fixture that runs the library on a real GL context, for each pipeline and target format.
#ifndef QH_TESTS_RENDERER_GL_FIXTURE_H
#define QH_TESTS_RENDERER_GL_FIXTURE_H

#include "compare/compare.h"
#include "support/fonts/cache.h"
#include "support/offscreen/offscreen.h"
#include "test_fixture.h"

static constexpr int GL_FIXTURE_WIDTH_PX = 640;
static constexpr int GL_FIXTURE_HEIGHT_PX = 480;

static const qp_color WHITE = {255, 255, 255, 255}, BLACK = {0, 0, 0, 255}, CLEAR = {};

typedef struct gl_fixture {
    qh_offscreen *offscreen;
    qh_font_finder *finder;
    qp_pipeline pipeline;
    qh_target target;
    qh_font_cache *fonts;
    qp_context *ctx; ///< `fonts` owns this context.
    qp_gl *gl;
    qp_canvas *canvas;
    qp_font *sans;
    /// The size and matrices are preset, with the camera at the origin looking down -z.
    qp_view view;
} gl_fixture;

/// Runs each test on every pipeline and target, and returns the number of failures. A test's state
/// is a gl_fixture with a new renderer and a large, empty atlas.
int gl_fixture_run_tests(const struct CMUnitTest *tests, size_t test_count);

/// Works like gl_fixture_run_tests(), for tests that apply to only one pipeline.
int gl_fixture_run_pipeline_tests(qp_pipeline pipeline, const struct CMUnitTest *tests,
                                  size_t test_count);

/// Makes later runs use the compatibility profile instead of the core profile.
void gl_fixture_select_compatibility_profile(void);

void gl_fixture_assert_ok(const gl_fixture *f, qp_status status);
qp_font *gl_fixture_load_font(const gl_fixture *f, const char *name);

/// These functions replace the canvas: with one that has `atlas`, or a large `shelf` atlas.
void gl_fixture_use_atlas(gl_fixture *f, qp_atlas_desc atlas);
void gl_fixture_use_fresh_atlas(gl_fixture *f);

void gl_fixture_begin_frame(gl_fixture *f, qp_color background);
void gl_fixture_draw_text(const gl_fixture *f, qp_font *font, float size_px, const char *utf8,
                          qp_placement placement, qp_color color);
/// Ends the frame and returns its pixels, which the caller frees.
qh_image gl_fixture_end_frame(gl_fixture *f);

/// Asserts that `expected` has ink and that `actual` matches it, then frees both images.
void assert_same_images(qh_image expected, qh_image actual);

/// Returns the number of pixels that differ from the top left pixel.
size_t count_ink_pixels(const qh_image *image);

#endif
