// Removes from a comparison the differences that another driver, pipeline or atlas may cause in a
// scene: accumulated rounding, and pixels that fall on the other side of a hard edge.
#ifndef QH_CHECK_DRIVER_VARIANCE_H
#define QH_CHECK_DRIVER_VARIANCE_H

#include "compare/compare.h"
#include "render/edge_colors.h"

/// Returns the scene's tolerance, with `tolerance_map` as its per-pixel minimum unless the map is
/// NULL.
qh_tolerance qh_make_scene_tolerance(const qh_scene *scene, const uint8_t *tolerance_map);

/// The caller sets the first three fields and zeroes the rest, which are computed on first use. No
/// qh_scene_renderer may be using `render_context` during a call of these functions.
typedef struct qh_driver_variance {
    qh_render_context *render_context;
    const qh_scene *scene;
    const qh_image *scene_image; ///< A rendering of `scene`.
    uint8_t *tolerance_map;
    qh_edge_colors edge_colors;
} qh_driver_variance;

void qh_driver_variance_free(qh_driver_variance *variance);

/// Returns the map of qh_estimate_tolerance_map(), or NULL after setting `error`.
const uint8_t *qh_driver_variance_get_tolerance_map(qh_driver_variance *variance, qh_error *error);

/// In the premultiplied image `actual`, replaces with the pixel of `expected` each pixel that
/// exceeds `tolerance` for one of those reasons. Images that already match are left unchanged.
bool qh_driver_variance_reconcile_image(qh_driver_variance *variance, const qh_image *expected,
                                        qh_image *actual, const qh_tolerance *tolerance,
                                        qh_error *error);

#endif
