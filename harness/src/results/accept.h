// Replaces goldens with the actual images in an output directory. Nothing is rendered again.
#ifndef QH_RESULTS_ACCEPT_H
#define QH_RESULTS_ACCEPT_H

#include "results/result.h"

typedef struct qh_accept_desc {
    const char *output_directory;
    const char *suite_directory; ///< NULL selects the suite that was run.
    /// Each of `names` is a test name, its trailing path components, or the path of the test's
    /// scene or golden. If `name_count` is 0, every test whose golden check failed is selected.
    char *const *names;
    size_t name_count;
    const char *variant; ///< If `variant` is not NULL, write NAME@VARIANT.png.
    bool for_renderer;   ///< Write renderer-specific goldens, NAME@RENDERER.png.
    bool prune;          ///< Also remove the goldens that belong to no test.
} qh_accept_desc;

/// Prints one line per selected test. `*rejected_count` receives the number of images that were not
/// accepted because they are known to be wrong, or are older than their scene or golden. All input
/// is validated before any golden changes.
bool qh_accept_images(const qh_accept_desc *desc, size_t *rejected_count, qh_error *error);

/// Returns whether the golden check of `result` failed, and no other check rules out its image.
bool qh_result_is_acceptable(const qh_result *result);

#endif
