// Draws pixel-aligned batches in the one form that llvmpipe takes on its fast path, which sets up
// rectangles instead of triangles and shades in 8 bits. docs/architecture.md lists the conditions.
#ifndef QP_GL_SOFTWARE_RECT_DRAWER_H
#define QP_GL_SOFTWARE_RECT_DRAWER_H

#include "base/array.h"
#include "gl/software/driver_traits.h"
#include "gl/texture.h"

typedef struct qp_gl_rect_vertex {
    float x, y, z;
    float v, u; ///< The coordinates are swapped because rect.frag must swizzle them.
} qp_gl_rect_vertex;

/// To initialize the drawer, set `device` and `traits`, and zero the rest.
typedef struct qp_gl_rect_drawer {
    const qp_gl_device *device;
    qp_gl_driver_traits traits;
    GLuint tinted_program, untinted_program; ///< Each program is built on first use.
    GLuint vertex_array, vertex_buffer, index_buffer;
    GLint color_location; ///< The location of the `color` uniform in `tinted_program`.
    QP_ARRAY(qp_gl_rect_vertex) vertices;
} qp_gl_rect_drawer;

void qp_gl_rect_drawer_release(qp_gl_rect_drawer *drawer);

/// Returns whether `batch` is pixel-aligned, and changes color so rarely that the extra draw calls
/// cost less than the fast path saves.
bool qp_gl_should_draw_as_rects(const qp_draw_list *list, const qp_batch *batch);

/// Textured quads sample `texture`. Solid quads sample `white_texture`, which may be NULL if
/// `batch` has none.
qp_status qp_gl_rect_drawer_draw_batch(qp_gl_rect_drawer *drawer, const qp_draw_list *list,
                                       const qp_batch *batch, const qp_gl_texture *texture,
                                       const qp_gl_texture *white_texture);

#endif
