// Draws the cubes, rectangles and boxes around the text of a renderer under test. They go through
// the library's GL renderer, which tolerates any GL state and restores it.
#ifndef QH_RENDER_SOLID_GEOMETRY_H
#define QH_RENDER_SOLID_GEOMETRY_H

#include "render/render_context.h"

/// A zeroed struct is an empty queue.
typedef struct qh_solid_geometry {
    QH_ARRAY(qp_quad) quads;
    QH_ARRAY(qp_batch) batches;
} qh_solid_geometry;

/// The bounds of a frame's cubes, in pixels and in normalized device z.
typedef struct qh_occluder_bounds {
    qh_box box;
    float min_depth, max_depth; ///< The range is inverted if there is no cube.
} qh_occluder_bounds;

/// Returns the bounds of the queued quads, limited to the view.
qh_occluder_bounds qh_solid_geometry_get_bounds(const qh_solid_geometry *geometry,
                                                const qp_view *view);

/// Queues a quad that writes no depth. Its edges are antialiased if it is rotated.
void qh_solid_geometry_add_quad(qh_solid_geometry *geometry, const qp_quad *quad, bool depth_test);

/// Queues the cubes of `frame`, which write depth.
void qh_solid_geometry_add_cubes(qh_solid_geometry *geometry, const qh_scene *scene,
                                 const qh_frame *frame);

/// Queues an invisible quad that fills `box` and writes `depth` where that is nearer.
void qh_solid_geometry_add_depth_plane(qh_solid_geometry *geometry, qh_box box, float depth);

/// Draws the queue into the bound framebuffer, and empties it.
bool qh_solid_geometry_flush(qh_solid_geometry *geometry, qh_render_context *context,
                             const qp_view *view, qh_error *error);

void qh_solid_geometry_free(qh_solid_geometry *geometry);

#endif
