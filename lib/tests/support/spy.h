// A renderer without GL that checks the invariants of each draw list and records the frame's quads.
#ifndef QP_TESTS_SUPPORT_SPY_H
#define QP_TESTS_SUPPORT_SPY_H

#include "fixture.h"

static constexpr int SPY_MAX_TEXTURES = 1 << 16;
static constexpr int SPY_MAX_QUADS = 1 << 10;

typedef struct spy {
    qp_renderer renderer;
    qp_status draw_status; ///< The status that the spy's draw function returns.
    qp_texture textures[SPY_MAX_TEXTURES];
    size_t texel_count, peak_texel_count; ///< The totals over all live textures.
    size_t max_list_quad_count;           ///< The quad count of the longest list so far.
    /// spy_begin_frame() resets these counters.
    size_t list_count, repeated_list_count, upload_count, quad_count;
    qp_quad quads[SPY_MAX_QUADS];         ///< Only the first SPY_MAX_QUADS quads are recorded.
    qp_batch quad_batches[SPY_MAX_QUADS]; ///< The batch of each element of `quads`.
} spy;

/// Resets the single, static spy, and creates a canvas that draws to it.
qp_canvas *spy_create_canvas(fixture *f, qp_atlas_desc atlas, spy **out);

/// Works like spy_create_canvas(), but the spy reports `capabilities`.
qp_canvas *spy_create_canvas_with_capabilities(fixture *f, qp_capabilities capabilities,
                                               qp_atlas_desc atlas, spy **out);

/// The eye is at the origin and looks along -z. The vertical field of view is 90 degrees, and the
/// near and far planes are at distances 1 and 100.
static const qp_view SPY_VIEW = {
    .width_px = 640,
    .height_px = 480,
    .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
    .projection = {[0] = 0.75F, [5] = 1, [10] = -101.0F / 99, [11] = -1, [14] = -200.0F / 99}};

/// Opens a frame with SPY_VIEW, and resets the per-frame counters of `renderer`.
void spy_begin_frame(fixture *f, spy *renderer, qp_canvas *canvas);

typedef struct canvas_fixture {
    fixture *base;
    spy *spy;
    qp_canvas *canvas;
    qp_text text;
} canvas_fixture;

static const qp_paint BLACK = {.color = {.a = 255}};

/// Creates a canvas with an open frame, and a text of `utf8` in 16 px DejaVu Sans.
canvas_fixture create_canvas_fixture(void **state, qp_strategy strategy, const char *utf8);
/// Works like create_canvas_fixture(), but the spy reports a `software` renderer.
canvas_fixture create_software_canvas_fixture(void **state, qp_strategy strategy, const char *utf8);

/// Creates a label of `f->text`.
qp_label *create_label(const canvas_fixture *f, qp_placement placement, qp_paint paint);

/// Draws opaque black text on the screen.
void draw_black_text(fixture *f, qp_canvas *canvas, qp_text text, float x, float y);

/// Writes the ideograph U+4E00 + `index` and a NUL at `end`, and returns the new end. `index` must
/// be below 20,000.
char *append_ideograph(char *end, uint32_t index);

#endif
