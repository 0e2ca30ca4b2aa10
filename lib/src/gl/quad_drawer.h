// Draws qp_quads of any shape and sampling mode, with the draw list's structs as vertex attributes.
// Both backends use it.
#ifndef QP_GL_QUAD_DRAWER_H
#define QP_GL_QUAD_DRAWER_H

#include "gl/texture.h"

typedef struct qp_gl_quad_program {
    GLuint name; ///< The name is 0 until first use, because compiling a program can be slow.
    GLint half_view_location, page_size_location, pages_per_column_location;
} qp_gl_quad_program;

/// To initialize the drawer, set `device` and zero the rest. All textures that one drawer samples
/// must have the same target, because its programs are compiled for that target.
typedef struct qp_gl_quad_drawer {
    const qp_gl_device *device;
    GLuint vertex_array, vertex_buffer;
    qp_gl_quad_program programs[QP_SAMPLING_COUNT];
} qp_gl_quad_drawer;

void qp_gl_quad_drawer_release(qp_gl_quad_drawer *drawer);

/// Binds `texture` and the drawer's vertex array and buffer, which the next two functions require.
void qp_gl_quad_drawer_bind_objects(qp_gl_quad_drawer *drawer, const qp_gl_texture *texture);

/// Replaces the contents of the vertex buffer.
void qp_gl_quad_drawer_upload_quads(const qp_gl_quad_drawer *drawer, const qp_quad *quads,
                                    size_t quad_count);

/// Draws `batch` in one call. `batch->first_quad` is an index into the vertex buffer, and `list`
/// supplies only the size of the view.
qp_status qp_gl_quad_drawer_draw_batch(qp_gl_quad_drawer *drawer, const qp_draw_list *list,
                                       const qp_batch *batch, const qp_gl_texture *texture);

#endif
