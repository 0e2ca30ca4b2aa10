// Draws opaque, flat-shaded cubes, which serve as occluders for text in world space.
#ifndef QH_RENDER_CUBES_H
#define QH_RENDER_CUBES_H

#include "scene/scene.h"
#include "support/offscreen/gl_api.h"

static constexpr int QH_CUBE_FACE_COUNT = 6;

/// A zeroed struct is ready for use. The GL objects are created on the first draw, and are
/// released with the GL context.
typedef struct qh_cube_renderer {
    GLuint program, vertex_array;
    GLint transform_location, color_location;
} qh_cube_renderer;

/// Draws one face of `cube` with the depth test. The +z face has exactly the cube's color, and the
/// other faces are darker.
bool qh_cube_renderer_draw_face(qh_cube_renderer *renderer, const qh_gl_api *gl,
                                const qp_view *view, const qh_cube_item *cube, int face,
                                qh_error *error);

/// Returns one face of `cube` as a solid quad of a draw list, in the color that
/// qh_cube_renderer_draw_face() gives it.
qp_quad qh_cube_project_face(const qp_view *view, const qh_cube_item *cube, int face);

#endif
