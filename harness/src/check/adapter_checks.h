// The parts of a scene's test that differ when an adapter draws the scene instead of the library.
// A function returns false on an error, and records a failed check in the result.
#ifndef QH_CHECK_ADAPTER_CHECKS_H
#define QH_CHECK_ADAPTER_CHECKS_H

#include "check/image_checker.h"
#include "render/adapter_renderer.h"

/// The caller sets the first four members.
typedef struct qh_adapter_test {
    qh_image_checker *checker;
    qh_render_context *context;
    const qh_scene *scene;
    qh_tolerance tolerance;
    qh_gl_counters totals; ///< qh_adapter_test_render() records the counters of all frames.
} qh_adapter_test;

/// Returns `name` with every character that is special in a golden's file name percent-encoded, so
/// that distinct names have distinct tags. The caller frees the string.
char *qh_format_adapter_tag(const char *name);

/// Renders every frame into `image`, and checks the counter assertions. The function also returns
/// false if there is no image because the scene was skipped or the renderer failed to draw it.
bool qh_adapter_test_render(qh_adapter_test *test, qh_image *image);

/// Compares `expected` with the last frame on a new renderer (cold), and with the last frame after
/// that renderer has drawn the earlier ones (warm).
bool qh_adapter_test_check_invariance(const qh_adapter_test *test, const qh_image *expected);

/// Renders the scene with each fault, and records whether it applies and whether the golden detects
/// it.
void qh_adapter_test_check_faults(const qh_adapter_test *test);

#endif
