#include "reference/collision.h"

#include "reference/path_range.h"
#include "reference/projected_item.h"
#include "reference/straight_text.h"

/// Boxes that overlap by less than twice this many local units only touch.
static constexpr double CONTACT_TOLERANCE = 0.005;

typedef struct shape_quad {
    qh_box bounds;
    qh_point corners[4];
} shape_quad;

typedef struct collision_search {
    const qh_scene *scene;
    const qp_view *view;
    qh_error *error;
    QH_ARRAY(shape_quad) quads; ///< The quads of the shown items, then those of the current item.
    const qh_item *item;
    qh_transform transform; ///< The transform of `item`.
    bool is_rejected;       ///< `item` violates `max_angle`, or extends behind the eye.
} collision_search;

typedef struct ranked_item {
    float priority;
    size_t index;
} ranked_item;

// `box` is in layout pixels.
static void add_box(collision_search *search, const qh_transform *transform, qh_box box)
{
    const qp_placement *placement = &search->item->text.placement;
    box = qh_expand_box(qh_scale_box(qh_expand_box(box, placement->collision_padding_px),
                                     qh_get_pixel_ratio(search->view)),
                        -CONTACT_TOLERANCE);
    if (!placement->collide || !(box.left < box.right && box.top < box.bottom))
        return;
    const qh_point corners[4] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    shape_quad quad = {.bounds = QH_EMPTY_BOX};
    for (int i = 0; i < 4; i++) {
        const qh_vector point = qh_transform_map_point(transform, corners[i].x, corners[i].y);
        search->is_rejected |= !(point.w > 0);
        quad.corners[i] = (qh_point){point.x / point.w, point.y / point.w};
        quad.bounds = qh_box_include_point(quad.bounds, quad.corners[i].x, quad.corners[i].y);
    }
    *qh_array_push(&search->quads) = quad;
}

static qh_transform compute_origin(const collision_search *search, qp_rect bounds)
{
    return qh_compute_layout_origin(&search->item->text.placement, search->transform, bounds,
                                    qh_get_pixel_ratio(search->view));
}

static bool add_straight_text(collision_search *search)
{
    const qh_item *item = search->item;
    qp_layout *layout =
        qh_scene_create_layout(search->scene, &item->text.text, item->line, search->error);
    if (!layout)
        return false;
    const qp_rect bounds = qp_layout_get(layout)->bounds;
    const qp_paint *paint = &item->text.paint;
    const qh_transform origin = compute_origin(search, bounds);
    const double margin = fmaxf(paint->box_color.a ? paint->box_padding_px : 0,
                                paint->outline_color.a ? paint->outline_px : 0);
    const qh_box box =
        qh_intersect_boxes(qh_expand_box((qh_box){bounds.x, bounds.y, bounds.x + bounds.width,
                                                  bounds.y + bounds.height},
                                         margin),
                           qh_scale_box(origin.clip, 1 / qh_get_pixel_ratio(search->view)));
    if (box.left < box.right && box.top < box.bottom &&
        (qp_layout_get(layout)->glyph_count > 0 || paint->box_color.a))
        add_box(search, &origin, box);
    qp_layout_destroy(layout);
    return true;
}

static bool add_path_range(collision_search *search, const qh_sequence_part *first_part)
{
    qh_path_range range;
    const bool ok =
        qh_path_range_init(&range, search->scene, search->item, first_part, search->error);
    search->is_rejected |= !qh_path_range_is_placed(&range);
    qh_path_range_orient(&range, search->view, search->item);
    const qh_transform origin = compute_origin(search, (qp_rect){});
    for (size_t i = 0; i < range.clusters.count; i++) {
        const qh_path_cluster cluster = range.clusters.items[i];
        if (!(cluster.half_advance > 0) ||
            qh_path_measure_clamp_distance(&range.measure, cluster.distance) != cluster.distance)
            continue;
        const qh_point center = qh_path_measure_get_point(&range.measure, cluster.distance);
        const double angle =
            qh_path_measure_get_angle(&range.measure, cluster.distance, cluster.half_advance);
        const double matrix[16] = {cos(angle), sin(angle),      [4] = -sin(angle), cos(angle),
                                   [10] = 1,   [12] = center.x, center.y,          [15] = 1};
        const qh_transform transform =
            qh_transform_concatenate(&origin, matrix, qh_get_pixel_ratio(search->view));
        const qh_box box = {-cluster.half_advance, cluster.top, cluster.half_advance,
                            cluster.bottom};
        add_box(search, &transform, qh_expand_box(box, cluster.outline_px));
    }
    qh_path_range_free(&range);
    return ok;
}

static void add_styled_glyph(collision_search *search, const qp_glyph *glyph, const qp_line *line,
                             const qh_glyph_style *style)
{
    const double ratio = qh_get_pixel_ratio(search->view);
    double matrix[16];
    for (int i = 0; i < 16; i++)
        matrix[i] = style->matrix[i];
    const qh_transform origin = qh_transform_translate(compute_origin(search, (qp_rect){}),
                                                       glyph->x * ratio, glyph->y * ratio);
    const qh_transform transform = qh_transform_concatenate(&origin, matrix, ratio);
    if (glyph->advance > 0)
        add_box(search, &transform, (qh_box){0, -line->ascent, glyph->advance, line->descent});
}

static bool add_styled_part(collision_search *search, const qh_sequence_part *part)
{
    qp_layout *layout =
        qh_scene_create_layout(search->scene, &part->text, part->line, search->error);
    if (!layout)
        return false;
    const qp_layout_view *view = qp_layout_get(layout);
    for (const qp_line *line = view->lines; line < view->lines + view->line_count; line++) {
        for (size_t i = 0; i < line->run_count; i++) {
            const qp_run *run = &view->runs[line->first_run + i];
            for (size_t j = run->first_glyph; j < run->first_glyph + run->glyph_count; j++)
                add_styled_glyph(search, &view->glyphs[j], line,
                                 &part->styles[j % part->style_count]);
        }
    }
    qp_layout_destroy(layout);
    return true;
}

// Appends the quads of `search->item`, and sets `search->is_rejected`.
static bool add_shape(collision_search *search)
{
    const qh_text_item *text = &search->item->text;
    const bool collides = text->placement.collide;
    qh_projected_item projected;
    search->is_rejected = !qh_project_item(search->view, search->item, &projected);
    search->transform = qh_compute_item_transform(search->view, &projected, false);
    bool ok = text->part_count || !collides || add_straight_text(search);
    for (size_t i = 0; ok && i < text->part_count; i++) {
        const qh_sequence_part *part = qh_scene_get_sequence_part(search->scene, text, i);
        if (qh_part_starts_path(part, i) && (collides || part->text_path->path.max_angle_deg > 0))
            ok = add_path_range(search, part);
        else if (!part->text_path && collides)
            ok = add_styled_part(search, part);
    }
    return ok;
}

static bool do_boxes_overlap(const qh_box *a, const qh_box *b)
{
    return a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom;
}

// Two convex polygons overlap if their projections do on the normal of every edge.
static bool do_quads_overlap(const shape_quad *a, const shape_quad *b)
{
    if (!do_boxes_overlap(&a->bounds, &b->bounds))
        return false;
    const shape_quad *quads[2] = {a, b};
    for (int edge = 0; edge < 8; edge++) {
        const qh_point from = quads[edge / 4]->corners[edge % 4],
                       to = quads[edge / 4]->corners[(edge + 1) % 4];
        double min[2] = {INFINITY, INFINITY}, max[2] = {-INFINITY, -INFINITY};
        for (int i = 0; i < 8; i++) {
            const qh_point point = quads[i / 4]->corners[i % 4];
            const double position = point.x * (to.y - from.y) - point.y * (to.x - from.x);
            min[i / 4] = fmin(min[i / 4], position);
            max[i / 4] = fmax(max[i / 4], position);
        }
        if (max[0] <= min[1] || max[1] <= min[0])
            return false;
    }
    return true;
}

// Returns whether the item whose quads start at `first` is shown. The quads are removed unless they
// hide later items.
static bool resolve_item(collision_search *search, size_t first)
{
    const qh_box viewport = {0, 0, search->view->width_px, search->view->height_px};
    const qh_box region = qh_expand_box(viewport, QP_COLLISION_MARGIN_PX);
    const shape_quad *quads = search->quads.items;
    bool is_in_view = false, is_in_region = false, is_free = !search->is_rejected;
    for (size_t i = first; i < search->quads.count; i++) {
        is_in_view |= do_boxes_overlap(&quads[i].bounds, &viewport);
        is_in_region |= do_boxes_overlap(&quads[i].bounds, &region);
    }
    for (size_t i = first; is_in_region && i < search->quads.count; i++)
        for (size_t j = 0; is_free && j < first; j++)
            is_free = !do_quads_overlap(&quads[i], &quads[j]);
    if (!is_free || !is_in_region)
        search->quads.count = first;
    return is_free && (is_in_view || !search->item->text.placement.collide);
}

static int compare_priorities(const void *left, const void *right)
{
    const ranked_item *a = left, *b = right;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

bool qh_find_hidden_items(const qh_scene *scene, const qh_frame *frame, bool *is_hidden,
                          qh_error *error)
{
    ranked_item *order = qh_alloc(frame->items.count, sizeof *order);
    size_t text_count = 0;
    for (size_t i = 0; i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(scene, frame, i);
        if (item->kind == QH_ITEM_TEXT)
            order[text_count++] = (ranked_item){item->text.placement.priority, i};
    }
    qsort(order, text_count, sizeof *order, compare_priorities);

    collision_search search = {scene, qh_scene_get_frame_view(scene, frame), .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < text_count; i++) {
        const size_t first_quad = search.quads.count;
        search.item = qh_scene_get_frame_item(scene, frame, order[i].index);
        ok = add_shape(&search);
        is_hidden[order[i].index] =
            !resolve_item(&search, first_quad) || search.item->text.placement.transparency == 1;
    }
    free(search.quads.items);
    free(order);
    return ok;
}
