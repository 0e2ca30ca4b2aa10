// The atlas invariance check: the image of a scene must not depend on the atlas strategy, the atlas
// size, the pipeline, or what was drawn before.
#ifndef QH_CHECK_INVARIANCE_H
#define QH_CHECK_INVARIANCE_H

#include "check/driver_variance.h"
#include "render/scene_renderer.h"

typedef struct qh_invariance_result {
    int image_count; ///< The number of images that were compared.
    /// The first image that differed, and the command-line options and atlas state that produced
    /// it. Both are zero if every image matched.
    qh_image image;
    char *configuration;
} qh_invariance_result;

void qh_invariance_result_free(qh_invariance_result *result);

/// Renders the scene of `variance` on `pipeline` with every strategy, on a small and a large atlas,
/// and compares each image with `variance->scene_image`. At the first image that is not identical,
/// `tolerance` gets the tolerance map of `variance`. Returns false if rendering fails. The call
/// adds to `result`, which must be zeroed or hold only the count of another pipeline.
bool qh_check_invariance(qh_driver_variance *variance, qp_pipeline pipeline, qh_target target,
                         qh_tolerance *tolerance, qh_invariance_result *result, qh_error *error);

/// Returns whether the last frame has so much text that the check is most of the scene's cost.
bool qh_scene_has_dense_text(const qh_scene *scene);

#endif
