// Computes the layer, the depth and the transform of a scene's item in a view.
#ifndef QH_REFERENCE_PROJECTED_ITEM_H
#define QH_REFERENCE_PROJECTED_ITEM_H

#include "reference/transform.h"
#include "scene/scene.h"

/// The layers are drawn in this order.
typedef enum qh_draw_layer {
    QH_LAYER_CUBES,
    QH_LAYER_WORLD,
    QH_LAYER_WORLD_ON_TOP,
    QH_LAYER_SCREEN
} qh_draw_layer;

typedef struct qh_projected_item {
    const qh_item *item;
    qh_draw_layer layer;
    double distance; ///< The distance in front of the eye, in world units.
} qh_projected_item;

static inline double qh_get_pixel_ratio(const qp_view *view)
{
    return view->pixel_ratio > 0 ? view->pixel_ratio : 1;
}

/// Returns false if the item is outside the camera's depth range.
bool qh_project_item(const qp_view *view, const qh_item *item, qh_projected_item *out);

/// Returns the transform at the position of a text item, before its anchor and offset apply. A
/// position in world space is rounded to pixels if `should_round` is set.
qh_transform qh_compute_item_transform(const qp_view *view, const qh_projected_item *projected,
                                       bool should_round);

#endif
