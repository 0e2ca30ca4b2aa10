#include "reference/projected_item.h"

// Moves `distance` toward the eye by the placement's `pull`, but not across the near plane.
static double apply_depth_bias(const float projection[16], double distance, double pull)
{
    const double near_distance =
        ((double)projection[14] + projection[15]) / ((double)projection[10] + projection[11]);
    return fmax(distance - pull, fmin(distance, near_distance * 1.001));
}

// Maps `vector` from the space in which `placement` has its position to eye space.
static qh_vector map_to_eye_space(const qp_view *view, const qp_placement *placement,
                                  qh_vector vector)
{
    bool has_matrix = false;
    for (int i = 0; placement->space == QP_SPACE_PLANE && i < 16; i++)
        has_matrix |= placement->matrix[i] != 0;
    return qh_multiply_matrix_vector(
        view->view, has_matrix ? qh_multiply_matrix_vector(placement->matrix, vector) : vector);
}

static qh_vector compute_eye_position(const qp_view *view, const qp_placement *placement)
{
    return map_to_eye_space(view, placement,
                            (qh_vector){placement->x, placement->y, placement->z, 1});
}

bool qh_project_item(const qp_view *view, const qh_item *item, qh_projected_item *out)
{
    *out = (qh_projected_item){item, .layer = item->kind == QH_ITEM_CUBE ? QH_LAYER_CUBES
                                                                         : QH_LAYER_SCREEN};
    if (item->kind != QH_ITEM_TEXT || item->text.placement.space == QP_SPACE_SCREEN)
        return true;
    const qp_placement *placement = &item->text.placement;
    const qh_vector eye = compute_eye_position(view, placement);
    const qh_vector projected = qh_project_eye_vector(view, eye);
    out->layer = placement->on_top ? QH_LAYER_WORLD_ON_TOP : QH_LAYER_WORLD;
    out->distance = apply_depth_bias(view->projection, -eye.z, placement->pull);
    return placement->space == QP_SPACE_PLANE ||
           (projected.w > 0 && fabs(projected.z) <= projected.w);
}

// Replaces the position of `transform`, and for a billboard or a plane its axes, by their
// projections.
static void project_transform(const qp_view *view, bool should_round,
                              const qh_projected_item *projected, qh_transform *transform)
{
    const qp_placement *placement = &projected->item->text.placement;
    // The depth bias scales the text about the eye, which leaves its image unchanged.
    const qh_vector eye = compute_eye_position(view, placement);
    const double factor = projected->distance == -eye.z ? 1 : projected->distance / -eye.z;
    const qh_vector origin = transform->origin = qh_project_eye_vector(
        view, (qh_vector){eye.x * factor, eye.y * factor, -projected->distance, eye.w});
    transform->depth_test = !placement->on_top;
    if (placement->space == QP_SPACE_WORLD) {
        const double x = origin.x / origin.w, y = origin.y / origin.w;
        transform->origin =
            (qh_vector){should_round ? qh_round_half_up(x) : x,
                        should_round ? qh_round_half_up(y) : y, origin.z / origin.w, 1};
        return;
    }
    transform->z_axis.z = transform->scale;
    transform->scale = 1;
    transform->filtered = true;
    qh_vector *axes[3] = {&transform->x_axis, &transform->y_axis, &transform->z_axis};
    for (int i = 0; i < 3; i++) {
        qh_vector axis = qh_scale_vector(*axes[i], factor / qh_get_pixel_ratio(view));
        axis.y = -axis.y;
        if (placement->space == QP_SPACE_PLANE)
            axis = map_to_eye_space(view, placement, axis);
        *axes[i] = qh_project_eye_vector(view, axis);
    }
}

qh_transform qh_compute_item_transform(const qp_view *view, const qh_projected_item *projected,
                                       bool should_round)
{
    const qp_placement *placement = &projected->item->text.placement;
    const double pixel_ratio = qh_get_pixel_ratio(view);
    qh_transform transform = qh_make_screen_transform(
        placement->x * pixel_ratio, placement->y * pixel_ratio,
        placement->scale > 0 ? placement->scale : 1, fmod(placement->rotate_deg, 360) * M_PI / 180);
    if (placement->space != QP_SPACE_SCREEN)
        project_transform(view, should_round, projected, &transform);
    const qp_rect clip = placement->clip;
    if (placement->clipped)
        transform.clip = qh_scale_box(
            (qh_box){clip.x, clip.y, (double)clip.x + clip.width, (double)clip.y + clip.height},
            pixel_ratio);
    return transform;
}
