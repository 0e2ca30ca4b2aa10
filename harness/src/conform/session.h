// The renderer under test in its GL context, with the font and the calibration that all checks use.
//
// The drawing functions return no status, so that a check reads as a sequence of steps. The first
// failure is recorded in the session, and drawing then does nothing until it is cleared.
#ifndef QH_CONFORM_SESSION_H
#define QH_CONFORM_SESSION_H

#include "conform/gl_state.h"
#include "conform/reference_font.h"
#include "conform/test_case.h"
#include "support/adapter/calibration.h"

/// The FreeType hinting mode that is closest to the renderer's glyphs.
typedef struct qh_hinting_match {
    bool detected; ///< The other members are valid.
    bool exact;    ///< The renderer's glyphs have the same outlines as `hinting` gives.
    qh_hinting hinting;
} qh_hinting_match;

/// A session has at most one renderer instance at a time, since many renderers have global state.
typedef struct qh_session {
    qh_adapter adapter;
    qh_offscreen *offscreen;
    qh_gl_state *gl_state;
    qp_adapter_font font_file;
    qh_reference_font *font;
    qh_calibration calibration;
    qh_hinting_match hinting_match; ///< The glyph checks fill this cache on first use.
    uint32_t seed;

    qh_gl_trace *trace; ///< Unless it is NULL, `trace` records the calls of each new instance.
    qh_adapter_instance *instance;
    bool render_failed;
    qh_error render_error;
    /// An estimate of the CPU time in milliseconds that all drawing has taken. Unlike a clock, it
    /// gives the shrinker the same budget in every run.
    double cost_ms;
} qh_session;

/// `font.path` must outlive the session. The caller fills `calibration`, and closes `session` even
/// if opening it fails.
bool qh_session_open(qh_session *session, const char *renderer, qh_gl_backend backend,
                     qp_adapter_font font, qh_error *error);
void qh_session_close(qh_session *session);

static inline bool qh_session_has_features(const qh_session *session, uint32_t features)
{
    return qh_adapter_has_features(&session->adapter, features);
}

/// Returns the size near `size_px` that the renderer receives as an integer. A renderer may round
/// any other size, so only such a size can be compared with FreeType.
double qh_session_get_native_size(const qh_session *session, double size_px);

/// Returns how far a converted origin may be from the true one, since renderers round their
/// ascent in different ways. The result is 0 if the origin is the baseline.
int qh_session_get_origin_tolerance(const qh_session *session);

/// Destroys the current instance, resets the GL state and creates a new instance.
void qh_session_create_instance(qh_session *session);
void qh_session_destroy_instance(qh_session *session);

/// `session->trace` records the instances that are created between these calls. Both destroy the
/// current instance.
void qh_session_begin_trace(qh_session *session);
void qh_session_end_trace(qh_session *session);

/// Binds and clears a framebuffer for `frame`, and draws the occluder.
void qh_session_clear_frame(qh_session *session, const qh_test_case *test_case,
                            const qh_case_frame *frame);

/// Draws `count` items of `frame`, starting at `first`, with one call of `draw_frame`.
void qh_session_draw_items(qh_session *session, const qh_test_case *test_case,
                           const qh_case_frame *frame, size_t first, size_t count);

/// Clears the framebuffer, and draws the frame at `frame_index` with the current instance.
void qh_session_draw_frame(qh_session *session, const qh_test_case *test_case, size_t frame_index);

/// Reads the framebuffer of `frame`. Pending GL errors are discarded: one check reports those.
qh_image qh_session_read_image(qh_session *session, const qh_case_frame *frame);

/// Draws every frame with a new instance, and returns the image of the last.
qh_image qh_session_render_case(qh_session *session, const qh_test_case *test_case);

/// Returns FreeType's white-on-black image of the last frame.
qh_image qh_session_render_reference(const qh_session *session, const qh_test_case *test_case,
                                     qh_hinting hinting);

#endif
