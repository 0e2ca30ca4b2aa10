// Decides which of a frame's colliding texts are shown. The result depends only on their shapes,
// their priorities and their order, and takes linear time.
#ifndef QP_DRAW_COLLISION_H
#define QP_DRAW_COLLISION_H

#include "base/array.h"
#include "draw/transform.h"

/// A convex quadrilateral in framebuffer pixels.
typedef struct qp_collision_quad {
    qp_fbox bounds;
    qp_vec2 corners[4];
    bool is_axis_aligned;
} qp_collision_quad;

/// One text that is drawn with qp_placement.collide.
typedef struct qp_collider {
    float priority;
    uint32_t first_quad, quad_count;
    bool is_placed;
    bool is_projected; ///< Every quad is in front of the eye.
} qp_collider;

typedef struct qp_collision_order {
    uint32_t key, collider_index;
} qp_collision_order;

/// A node of a grid cell's linked list. Its indices are 1-based, so that 0 ends the list.
typedef struct qp_collision_node {
    qp_fbox bounds; ///< A copy of the quad's bounds, so that most tests do not read the quad.
    uint32_t quad_index, next_number;
} qp_collision_node;

/// A zeroed set is empty.
typedef struct qp_collision_set {
    QP_ARRAY(qp_collider) colliders;
    QP_ARRAY(qp_collision_quad) quads;
    /// The result of the last qp_collision_set_resolve(), which no other function changes.
    QP_ARRAY(qp_visibility) visibilities;
    size_t collided_count;
    bool is_resolved; ///< `visibilities` applies to the current `colliders`.
    QP_ARRAY(qp_collision_order) order;
    QP_ARRAY(uint32_t) cells; ///< The 1-based index of each cell's first node.
    QP_ARRAY(qp_collision_node) nodes;
} qp_collision_set;

void qp_collision_set_release(qp_context *ctx, qp_collision_set *set);

/// Removes all but the first `collider_count` colliders.
void qp_collision_set_truncate(qp_collision_set *set, size_t collider_count);

/// Adds a collider with no quads, and reserves capacity for `max_quad_count` of them.
qp_status qp_collision_set_add_collider(qp_context *ctx, qp_collision_set *set, float priority,
                                        bool is_placed, size_t max_quad_count);

/// Adds `box`, which is in the texel space of `state`, to the last collider.
void qp_collision_set_add_box(qp_collision_set *set, const qp_draw_state *state, qp_dbox box);

qp_status qp_collision_set_resolve(qp_context *ctx, qp_collision_set *set, const qp_view *view);

#endif
