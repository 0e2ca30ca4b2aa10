#include "reference/reference.h"

#include "reference/basic_shapes.h"
#include "reference/collision.h"
#include "reference/projected_item.h"
#include "reference/sequence_text.h"
#include "reference/straight_text.h"

static int compare_back_to_front(const void *left, const void *right)
{
    const qh_projected_item *a = left, *b = right;
    if (a->layer != b->layer)
        return a->layer < b->layer ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

static bool draw_text_item(qh_reference_painter *painter, const qh_projected_item *projected)
{
    const qh_item *item = projected->item;
    const qp_placement *placement = &item->text.placement;
    const qh_transform transform = qh_compute_item_transform(painter->view, projected, true);
    painter->mode = placement->mode;
    if (placement->transparency > 0)
        qh_surface_begin_fade(painter->surface, 1.0 - placement->transparency);
    const bool ok = item->text.part_count ? qh_painter_draw_sequence_text(painter, item, transform)
                                          : qh_painter_draw_straight_text(painter, item, transform);
    qh_surface_end_fade(painter->surface);
    return ok;
}

static bool draw_item(qh_reference_painter *painter, const qh_projected_item *projected)
{
    const qh_item *item = projected->item;
    switch (item->kind) {
    case QH_ITEM_TEXT:
        return draw_text_item(painter, projected);
    case QH_ITEM_CUBE:
        qh_surface_draw_cube(painter->surface, painter->view, item->cube.center, item->cube.size,
                             item->cube.color);
        break;
    case QH_ITEM_RECT:
        qh_painter_draw_box(painter, qh_make_screen_transform(0, 0, 1, 0), item->rect.rect, 0,
                            item->rect.color);
        break;
    case QH_ITEM_DESTROY:
        break;
    }
    return true;
}

static const char *find_unsupported_feature(const qh_scene *scene, const qh_frame *frame)
{
    for (size_t i = 0; i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(scene, frame, i);
        if (item->kind == QH_ITEM_TEXT && item->text.placement.mode == QP_MODE_SOLID)
            return "the scene has solid text (`mode: solid`)";
    }
    return nullptr;
}

bool qh_reference_render_scene(qh_glyph_rasterizer *rasterizer, const qh_scene *scene,
                               qh_reference_output *out, qh_error *error)
{
    *out = (qh_reference_output){};
    const qh_frame *frame = qh_scene_get_last_frame(scene);
    const qp_view *view = qh_scene_get_frame_view(scene, frame);
    if (!qh_surface_create(&out->surface, view->width_px, view->height_px, scene->background,
                           error))
        return false;

    out->unsupported_reason = find_unsupported_feature(scene, frame);
    if (out->unsupported_reason)
        return true;

    qh_reference_painter painter = {scene,         view,  rasterizer,
                                    &out->surface, error, .pixel_ratio = qh_get_pixel_ratio(view)};
    qh_projected_item *items = qh_alloc(frame->items.count, sizeof *items);
    bool *is_hidden = qh_alloc(frame->items.count, sizeof *is_hidden);
    bool ok = qh_find_hidden_items(scene, frame, is_hidden, error);
    size_t item_count = 0;
    for (size_t i = 0; i < frame->items.count; i++)
        if (!is_hidden[i] &&
            qh_project_item(view, qh_scene_get_frame_item(scene, frame, i), &items[item_count]))
            item_count++;
    qsort(items, item_count, sizeof *items, compare_back_to_front);

    for (size_t i = 0; ok && i < item_count; i++)
        ok = draw_item(&painter, &items[i]);
    free(is_hidden);
    free(items);
    return ok;
}
