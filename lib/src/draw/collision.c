#include "draw/collision.h"

#include <string.h>

static constexpr int CELL_SIZE_PX = 32;
/// Boxes shrink by this many texels, so that rounding cannot make two that only touch overlap.
static constexpr double CONTACT_TOLERANCE = 0.005;
static constexpr int RADIX_BITS = 8;
static constexpr uint32_t RADIX = 1 << RADIX_BITS;
static constexpr size_t PREFETCH_DISTANCE = 4;

/// The uniform grid over the view and its margin, whose cells list the quads of the shown texts.
typedef struct collision_grid {
    qp_collision_set *set;
    qp_fbox viewport, region;
    int column_count, row_count;
} collision_grid;

void qp_collision_set_release(qp_context *ctx, qp_collision_set *set)
{
    qp_free(ctx, set->colliders.items);
    qp_free(ctx, set->quads.items);
    qp_free(ctx, set->visibilities.items);
    qp_free(ctx, set->order.items);
    qp_free(ctx, set->cells.items);
    qp_free(ctx, set->nodes.items);
}

void qp_collision_set_truncate(qp_collision_set *set, size_t collider_count)
{
    if (collider_count == set->colliders.count)
        return;
    set->quads.count = set->colliders.items[collider_count].first_quad;
    set->colliders.count = collider_count;
    set->is_resolved = false;
}

qp_status qp_collision_set_add_collider(qp_context *ctx, qp_collision_set *set, float priority,
                                        bool is_placed, size_t max_quad_count)
{
    QP_TRY(qp_array_reserve(ctx, &set->colliders, 1));
    QP_TRY(qp_array_reserve(ctx, &set->quads, max_quad_count));
    qp_array_push(&set->colliders) =
        (qp_collider){priority, (uint32_t)set->quads.count, 0, is_placed, .is_projected = true};
    set->is_resolved = false;
    return QP_OK;
}

void qp_collision_set_add_box(qp_collision_set *set, const qp_draw_state *state, qp_dbox box)
{
    constexpr double MAX_COORDINATE_PX = 1e30;
    box = qp_dbox_expand(box, -CONTACT_TOLERANCE);
    if (qp_dbox_is_empty(box))
        return;
    qp_collider *collider = &qp_array_last(&set->colliders);
    qp_collision_quad *quad = &set->quads.items[set->quads.count];
    qp_dbox bounds = QP_EMPTY_DBOX;
    for (int i = 0; i < 4; i++) {
        const qp_dvec4 corner = qp_draw_state_map_point(
            state, i == 1 || i == 2 ? box.right : box.left, i >= 2 ? box.bottom : box.top);
        const qp_dvec2 point = {corner.x / corner.w, corner.y / corner.w};
        if (!(corner.w > 0 && fabs(point.x) + fabs(point.y) < MAX_COORDINATE_PX)) {
            collider->is_projected = false;
            return;
        }
        quad->corners[i] = (qp_vec2){(float)point.x, (float)point.y};
        bounds = qp_dbox_add_point(bounds, point);
    }
    quad->bounds =
        (qp_fbox){(float)bounds.left, (float)bounds.top, (float)bounds.right, (float)bounds.bottom};
    const qp_vec2 *corners = quad->corners;
    quad->is_axis_aligned = corners[0].y == corners[1].y && corners[1].x == corners[2].x &&
                            corners[2].y == corners[3].y && corners[3].x == corners[0].x;
    collider->quad_count++;
    set->quads.count++;
}

/// Returns a key that decreases as `priority` increases.
static uint32_t compute_sort_key(float priority)
{
    uint32_t bits = 0;
    if (priority != 0) // Both zeros have one key.
        memcpy(&bits, &priority, sizeof bits);
    return priority < 0 ? bits : bits ^ INT32_MAX;
}

/// Radix-sorts the colliders by descending priority, and at equal priority by index. `set->order`
/// must have capacity for twice their number.
static const qp_collision_order *sort_colliders(qp_collision_set *set)
{
    const size_t count = set->colliders.count;
    qp_collision_order *input = set->order.items, *output = input + count;
    for (uint32_t i = 0; i < count; i++)
        input[i] = (qp_collision_order){compute_sort_key(set->colliders.items[i].priority), i};
    for (int shift = 0; shift < 32; shift += RADIX_BITS) {
        uint32_t offsets[RADIX + 1] = {};
        for (size_t i = 0; i < count; i++)
            offsets[(input[i].key >> shift) % RADIX + 1]++;
        for (uint32_t digit = 1; digit < RADIX; digit++)
            offsets[digit] += offsets[digit - 1];
        for (size_t i = 0; i < count; i++)
            output[offsets[(input[i].key >> shift) % RADIX]++] = input[i];
        qp_collision_order *sorted = output;
        output = input;
        input = sorted;
    }
    return input;
}

static bool do_boxes_overlap(qp_fbox a, qp_fbox b)
{
    // One branch is mispredicted less often than four.
    return (int)(a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

static double compute_cross_product(qp_vec2 origin, qp_vec2 a, qp_vec2 b)
{
    return ((double)a.x - origin.x) * ((double)b.y - origin.y) -
           ((double)a.y - origin.y) * ((double)b.x - origin.x);
}

/// Returns whether all of `other` lies outside one edge of `quad`.
static bool has_separating_edge(const qp_vec2 quad[4], const qp_vec2 other[4])
{
    const double winding = compute_cross_product(quad[0], quad[1], quad[2]);
    for (int edge = 0; edge < 4; edge++) {
        int i = 0;
        while (i < 4 &&
               compute_cross_product(quad[edge], quad[(edge + 1) % 4], other[i]) * winding <= 0)
            i++;
        if (i == 4)
            return true;
    }
    return false;
}

/// The bounds of `a` and `b` must overlap.
static bool do_quads_overlap(const qp_collision_quad *a, const qp_collision_quad *b)
{
    return (a->is_axis_aligned && b->is_axis_aligned) ||
           !(has_separating_edge(a->corners, b->corners) ||
             has_separating_edge(b->corners, a->corners));
}

static int compute_cell_index(float coordinate, int cell_count)
{
    const float index = (coordinate + (float)QP_COLLISION_MARGIN_PX) / CELL_SIZE_PX;
    return index < 0 ? 0 : index < (float)cell_count ? (int)index : cell_count - 1;
}

/// A box beyond the grid maps to the cells on its border.
static qp_ibox compute_cell_range(const collision_grid *grid, qp_fbox box)
{
    return (qp_ibox){compute_cell_index(box.left, grid->column_count),
                     compute_cell_index(box.top, grid->row_count),
                     compute_cell_index(box.right, grid->column_count) + 1,
                     compute_cell_index(box.bottom, grid->row_count) + 1};
}

static bool is_occupied(const collision_grid *grid, const qp_collision_quad *quad)
{
    const qp_collision_set *set = grid->set;
    const qp_ibox range = compute_cell_range(grid, quad->bounds);
    for (int y = range.top; y < range.bottom; y++) {
        for (int x = range.left; x < range.right; x++) {
            for (uint32_t number = set->cells.items[y * grid->column_count + x]; number != 0;) {
                const qp_collision_node *node = &set->nodes.items[number - 1];
                if (do_boxes_overlap(quad->bounds, node->bounds) &&
                    do_quads_overlap(quad, &set->quads.items[node->quad_index]))
                    return true;
                number = node->next_number;
            }
        }
    }
    return false;
}

static qp_status insert_quad(qp_context *ctx, const collision_grid *grid, uint32_t quad_index)
{
    qp_collision_set *set = grid->set;
    const qp_fbox bounds = set->quads.items[quad_index].bounds;
    const qp_ibox range = compute_cell_range(grid, bounds);
    for (int y = range.top; y < range.bottom; y++) {
        QP_TRY(qp_array_reserve(ctx, &set->nodes, (size_t)(range.right - range.left)));
        for (int x = range.left; x < range.right; x++) {
            uint32_t *cell = &set->cells.items[y * grid->column_count + x];
            qp_array_push(&set->nodes) = (qp_collision_node){bounds, quad_index, *cell};
            *cell = (uint32_t)set->nodes.count;
        }
    }
    return QP_OK;
}

/// Sets `*out` for `collider`, and inserts its quads unless it collides.
static qp_status resolve_collider(qp_context *ctx, const collision_grid *grid,
                                  const qp_collider *collider, qp_visibility *out)
{
    qp_collision_set *set = grid->set;
    const uint32_t end = collider->first_quad + collider->quad_count;
    bool is_in_view = false, is_in_region = false;
    for (uint32_t i = collider->first_quad; collider->is_projected && !is_in_view && i < end; i++) {
        is_in_view |= do_boxes_overlap(set->quads.items[i].bounds, grid->viewport);
        is_in_region |= do_boxes_overlap(set->quads.items[i].bounds, grid->region);
    }
    *out = collider->is_placed ? QP_VISIBILITY_OUT_OF_VIEW : QP_VISIBILITY_NOT_PLACED;
    if (!is_in_region)
        return QP_OK;
    for (uint32_t i = collider->first_quad; i < end; i++) {
        if (is_occupied(grid, &set->quads.items[i])) {
            *out = is_in_view ? QP_VISIBILITY_COLLIDED : *out;
            set->collided_count += is_in_view;
            return QP_OK;
        }
    }
    *out = is_in_view ? QP_VISIBILITY_SHOWN : *out;
    for (uint32_t i = collider->first_quad; i < end; i++)
        QP_TRY(insert_quad(ctx, grid, i));
    return QP_OK;
}

qp_status qp_collision_set_resolve(qp_context *ctx, qp_collision_set *set, const qp_view *view)
{
    const size_t count = set->colliders.count;
    if (set->is_resolved)
        return QP_OK;
    set->visibilities.count = set->collided_count = set->nodes.count = 0;
    if (count == 0)
        return QP_OK;
    const float width = (float)view->width_px, height = (float)view->height_px;
    const float margin = QP_COLLISION_MARGIN_PX;
    const collision_grid grid = {set,
                                 {0, 0, width, height},
                                 {-margin, -margin, width + margin, height + margin},
                                 (view->width_px + 2 * QP_COLLISION_MARGIN_PX) / CELL_SIZE_PX,
                                 (view->height_px + 2 * QP_COLLISION_MARGIN_PX) / CELL_SIZE_PX};
    const size_t cell_count = (size_t)grid.column_count * (size_t)grid.row_count;
    QP_TRY(qp_array_reserve(ctx, &set->cells, cell_count));
    QP_TRY(qp_array_reserve(ctx, &set->order, 2 * count));
    QP_TRY(qp_array_reserve(ctx, &set->visibilities, count));
    memset(set->cells.items, 0, cell_count * sizeof *set->cells.items);

    const qp_collider *colliders = set->colliders.items;
    const qp_collision_order *order = sort_colliders(set);
    for (size_t i = 0; i < count; i++) {
        // The order of priority is random in memory, so each step would miss the CPU cache twice.
        if (i + 2 * PREFETCH_DISTANCE < count) {
            __builtin_prefetch(&colliders[order[i + 2 * PREFETCH_DISTANCE].collider_index]);
            const qp_collider *upcoming = &colliders[order[i + PREFETCH_DISTANCE].collider_index];
            if (upcoming->quad_count > 0)
                __builtin_prefetch(&set->quads.items[upcoming->first_quad]);
        }
        const uint32_t index = order[i].collider_index;
        QP_TRY(resolve_collider(ctx, &grid, &colliders[index], &set->visibilities.items[index]));
    }
    set->visibilities.count = count;
    set->is_resolved = true;
    return QP_OK;
}
