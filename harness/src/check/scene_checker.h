// Runs every check on one scene: the golden image or the comparison scenes, the reference renderer,
// atlas invariance, and the counter assertions.
#ifndef QH_CHECK_SCENE_CHECKER_H
#define QH_CHECK_SCENE_CHECKER_H

#include "check/invariance_process.h"
#include "check/settings.h"
#include "reference/reference.h"
#include "results/result.h"
#include "support/string_map.h"

typedef struct qh_scene_checker_desc {
    qh_settings settings;
    const char *output_directory; ///< The directory that receives the images of failed checks.
    bool skip_invariance;
    bool inject_faults; ///< Also record which injected faults each passing scene detects.
    bool is_repeated;   ///< Also write the image of a passing scene, for its repetitions to read.
    /// If the first scene has dense text, check its pipelines concurrently. The conditions of
    /// qh_invariance_process_start() apply.
    bool use_two_processes;
    char variant[QH_MAX_VARIANT_LENGTH + 1]; ///< The value of --variant, or "".
} qh_scene_checker_desc;

/// The state that is expensive to create, and is therefore reused from scene to scene.
typedef struct qh_scene_checker {
    qh_scene_checker_desc desc;
    qh_font_cache *fonts;
    qh_glyph_rasterizer *rasterizer;
    qh_string_map font_hashes;
    qh_render_context render_context; ///< The reference backend leaves the context closed.
    qh_invariance_process gpu_process;
} qh_scene_checker;

/// The caller must close `checker` even if this function fails.
bool qh_scene_checker_open(qh_scene_checker *checker, const qh_scene_checker_desc *desc,
                           qh_error *error);
void qh_scene_checker_close(qh_scene_checker *checker);

/// Returns a new object that describes the backend and its driver, for results.json.
json_t *qh_scene_checker_get_environment(const qh_scene_checker *checker);

/// Checks the scene file at `path` under the test name `name`. Errors are reported in the result,
/// which the caller frees.
qh_result qh_scene_checker_run_checks(qh_scene_checker *checker, const char *path,
                                      const char *name);

/// Draws the scene again, and compares it with the image that qh_scene_checker_run_checks() wrote.
/// A mismatch is a failure of QH_CHECK_FLAKY.
qh_result qh_scene_checker_run_repetition(qh_scene_checker *checker, const char *path,
                                          const char *name);

#endif
