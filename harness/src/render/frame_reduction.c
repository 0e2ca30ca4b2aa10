#include "render/frame_reduction.h"

#include "reference/collision.h"
#include "render/text_reduction.h"

#include <cglm/mat4.h>

/// The layers are drawn in this order.
typedef enum item_layer { LAYER_OCCLUDABLE, LAYER_ON_TOP, LAYER_SCREEN } item_layer;

typedef struct placed_item {
    const qh_item *item;
    qh_text_transform transform;
    item_layer layer;
    float eye_distance;
} placed_item;

static void multiply_point(const float matrix[16], vec4 point, vec4 out)
{
    mat4 aligned_matrix;
    memcpy(aligned_matrix, matrix, sizeof aligned_matrix);
    glm_mat4_mulv(aligned_matrix, point, out);
}

// Returns false if the position of `placement` is outside the camera's depth range.
static bool project_placement(const qp_view *view, const qp_placement *placement,
                              placed_item *placed)
{
    const float *projection = view->projection;
    vec4 eye, clip;
    multiply_point(view->view, (vec4){placement->x, placement->y, placement->z, 1}, eye);
    multiply_point(projection, eye, clip);
    if (!(clip[3] > 0 && fabsf(clip[2]) <= clip[3]))
        return false;
    qh_text_transform *transform = &placed->transform;
    transform->x = (1 + (double)clip[0] / clip[3]) * view->width_px / 2;
    transform->y = (1 - (double)clip[1] / clip[3]) * view->height_px / 2;
    if (placement->space == QP_SPACE_WORLD) {
        transform->x = floor(transform->x + 0.5);
        transform->y = floor(transform->y + 0.5);
    } else {
        const double pixels_per_unit = (double)projection[5] * view->height_px / 2 / clip[3];
        transform->scale = (placement->scale > 0 ? placement->scale : 1) * pixels_per_unit;
    }

    // `pull` stops slightly behind the near plane, so that rounding cannot get the text clipped.
    const float min_distance =
        1.001F * (projection[14] + projection[15]) / (projection[10] + projection[11]);
    placed->eye_distance = fmaxf(-eye[2] - placement->pull, fminf(-eye[2], min_distance));
    multiply_point(projection, (vec4){0, 0, -placed->eye_distance, 1}, clip);
    placed->layer = placement->on_top ? LAYER_ON_TOP : LAYER_OCCLUDABLE;
    transform->is_occludable = !placement->on_top;
    transform->depth = placement->on_top ? 0 : clip[2] / clip[3];
    return true;
}

// Returns false if `item` draws no primitive.
static bool place_item(const qp_view *view, const qh_item *item, placed_item *placed)
{
    const double pixel_ratio = view->pixel_ratio > 0 ? view->pixel_ratio : 1;
    *placed = (placed_item){item, {.scale = pixel_ratio}, .layer = LAYER_SCREEN};
    if (item->kind != QH_ITEM_TEXT)
        return item->kind == QH_ITEM_RECT;
    const qp_placement *placement = &item->text.placement;
    placed->transform = (qh_text_transform){
        .x = placement->x * pixel_ratio,
        .y = placement->y * pixel_ratio,
        .scale = (placement->scale > 0 ? placement->scale : 1) * pixel_ratio,
        .rotate_deg = placement->rotate_deg,
    };
    // A plane is not culled here, because qh_reduce_text_item() has to reject it.
    return placement->space == QP_SPACE_SCREEN || placement->space == QP_SPACE_PLANE ||
           project_placement(view, placement, placed);
}

static int compare_drawing_order(const void *left, const void *right)
{
    const placed_item *a = left, *b = right;
    if (a->layer != b->layer)
        return (int)a->layer - (int)b->layer;
    if (a->eye_distance != b->eye_distance)
        return a->eye_distance > b->eye_distance ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

static bool reduce_item(qh_reduced_frame *reduced, const placed_item *placed)
{
    const qh_item *item = placed->item;
    if (item->kind == QH_ITEM_RECT) {
        qh_reduced_frame_add_rect(reduced, &placed->transform, item->rect.rect, item->rect.color);
        return true;
    }
    if (qh_reduce_text_item(reduced, item, placed->transform))
        return true;
    if (reduced->is_unsupported)
        qh_error_set(&reduced->error, "%s:%u: %s", reduced->scene->path, item->line,
                     reduced->error.message);
    return false;
}

bool qh_reduce_frame(qh_reduced_frame *reduced, const qh_frame *frame)
{
    const qh_scene *scene = reduced->scene;
    placed_item *items = qh_alloc(frame->items.count, sizeof *items);
    bool *is_hidden = qh_alloc(frame->items.count, sizeof *is_hidden);
    bool ok = qh_find_hidden_items(scene, frame, is_hidden, &reduced->error);
    size_t item_count = 0;
    for (size_t i = 0; i < frame->items.count; i++)
        item_count += !is_hidden[i] &&
                      place_item(qh_scene_get_frame_view(scene, frame),
                                 qh_scene_get_frame_item(scene, frame, i), &items[item_count]);
    qsort(items, item_count, sizeof *items, compare_drawing_order);

    qh_reduced_frame_clear(reduced);
    reduced->view = qh_scene_get_frame_view(scene, frame);
    for (size_t i = 0; ok && i < item_count; i++)
        ok = reduce_item(reduced, &items[i]);
    free(is_hidden);
    free(items);
    return ok;
}
