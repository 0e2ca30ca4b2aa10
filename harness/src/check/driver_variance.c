#include "check/driver_variance.h"

#include "compare/color_delta.h"
#include "render/tolerance_estimate.h"

qh_tolerance qh_make_scene_tolerance(const qh_scene *scene, const uint8_t *tolerance_map)
{
    qh_tolerance tolerance = scene->expectations.tolerance;
    tolerance.background = &scene->background;
    tolerance.tolerance_map = tolerance_map;
    if (tolerance_map)
        tolerance.mode = QH_TOLERANCE_PER_PIXEL;
    return tolerance;
}

void qh_driver_variance_free(qh_driver_variance *variance)
{
    free(variance->tolerance_map);
    qh_edge_colors_free(&variance->edge_colors);
}

const uint8_t *qh_driver_variance_get_tolerance_map(qh_driver_variance *variance, qh_error *error)
{
    if (variance->tolerance_map)
        return variance->tolerance_map;
    variance->tolerance_map = qh_alloc(qh_image_get_pixel_count(variance->scene_image), 1);
    return qh_estimate_tolerance_map(variance->render_context, variance->scene,
                                     variance->scene_image, variance->tolerance_map, error)
               ? variance->tolerance_map
               : nullptr;
}

// Replaces each failing pixel of `actual` that differs by rounding only, and returns the others.
static qh_pixel_mismatch_list reconcile_rounding(const uint8_t *tolerance_map,
                                                 const qh_diff_mask *mask, const qh_image *expected,
                                                 qh_image *actual)
{
    qh_pixel_mismatch_list mismatches = {};
    size_t pixel_index = 0;
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++, pixel_index++) {
            if (mask->values[pixel_index] != QH_DIFF_FAILING)
                continue;
            const qp_color expected_color = qh_image_get_premultiplied_pixel(expected, x, y);
            qp_color *actual_color = &actual->pixels[pixel_index];
            const uint8_t max_delta = tolerance_map[pixel_index];
            if (qh_compute_color_delta(expected_color, *actual_color) <= max_delta)
                *actual_color = expected_color;
            else
                *qh_array_push(&mismatches) =
                    (qh_pixel_mismatch){pixel_index, expected_color, *actual_color,
                                        qh_max_u8(max_delta, QH_DEFAULT_DELTA)};
        }
    }
    return mismatches;
}

bool qh_driver_variance_reconcile_image(qh_driver_variance *variance, const qh_image *expected,
                                        qh_image *actual, const qh_tolerance *tolerance,
                                        qh_error *error)
{
    const qh_comparison comparison = qh_compare_images(expected, actual, tolerance);
    if (comparison.match || !comparison.same_size)
        return true;
    if (!qh_driver_variance_get_tolerance_map(variance, error))
        return false;
    qh_diff_mask mask;
    qh_compare_images_with_mask(expected, actual, tolerance, &mask);
    const qh_pixel_mismatch_list mismatches =
        reconcile_rounding(variance->tolerance_map, &mask, expected, actual);
    const bool ok = qh_edge_colors_collect(&variance->edge_colors, variance->render_context,
                                           variance->scene, &mismatches, error);
    for (size_t i = 0; ok && i < mismatches.count; i++)
        if (qh_edge_colors_explain_mismatch(&variance->edge_colors, &mismatches.items[i]))
            actual->pixels[mismatches.items[i].pixel_index] = mismatches.items[i].expected;
    free(mismatches.items);
    free(mask.values);
    return ok;
}
