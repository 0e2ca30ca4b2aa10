// Finds the colors that correct drivers may give each pixel of a scene.
//
// Drivers round positions and depths differently, so a pixel whose center lies on a hard edge may
// fall on either side of it. The scene is drawn many times, with each cube face and each quad that
// has hard edges displaced by a fraction of a pixel, and the colors that result are collected.
#ifndef QH_RENDER_EDGE_COLORS_H
#define QH_RENDER_EDGE_COLORS_H

#include "render/render_context.h"

typedef struct qh_edge_color {
    qp_color color;
    uint32_t next; ///< The 1-based index of the pixel's next color, or 0.
} qh_edge_color;

typedef struct qh_edge_colors {
    qh_image undisplaced_image;
    /// For each pixel, the 1-based index in `colors` of its first alternative color, or 0.
    uint32_t *first_indices;
    QH_ARRAY(qh_edge_color) colors;
    unsigned rendering_count; ///< The count includes the undisplaced rendering.
    bool is_complete;         ///< No further rendering is made.
} qh_edge_colors;

/// A pixel that has different premultiplied colors in two images.
typedef struct qh_pixel_mismatch {
    size_t pixel_index;
    qp_color expected, actual;
    int max_delta; ///< The largest difference between either color and a collected one.
} qh_pixel_mismatch;

typedef QH_ARRAY(qh_pixel_mismatch) qh_pixel_mismatch_list;

/// Draws the last frame of `scene` until `edge_colors` is complete or explains all `mismatches`.
/// `edge_colors` is zeroed before the first call, and a later call adds to it. The caller frees it,
/// even after a failure.
bool qh_edge_colors_collect(qh_edge_colors *edge_colors, qh_render_context *context,
                            const qh_scene *scene, const qh_pixel_mismatch_list *mismatches,
                            qh_error *error);
void qh_edge_colors_free(qh_edge_colors *edge_colors);

/// Returns whether the pixel lies on a hard edge, and may have both colors of `mismatch`.
bool qh_edge_colors_explain_mismatch(const qh_edge_colors *edge_colors,
                                     const qh_pixel_mismatch *mismatch);

#endif
