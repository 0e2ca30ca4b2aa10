// The tables of single-valued GL state that affects the renderer's uploads, draws and readbacks.
#ifndef QP_GL_STATE_TABLE_H
#define QP_GL_STATE_TABLE_H

#include "gl/api.h"

static constexpr int QP_GL_MAX_STATE_VARIABLES = 64;
static constexpr int QP_GL_MAX_STATE_COMPONENTS = 16;

/// Each scope has its own table, and also requires the scopes before it.
typedef enum qp_gl_state_scope {
    QP_GL_SCOPE_UPLOAD, ///< Creating, copying and updating textures. Unit 0 becomes active.
    QP_GL_SCOPE_DRAW,
    QP_GL_SCOPE_READBACK, ///< Reading the host's framebuffer, and drawing into another one.
} qp_gl_state_scope;

/// A double represents every integer and float of GL state exactly.
typedef struct qp_gl_table_state {
    qp_gl_state_scope scope;
    GLdouble values[QP_GL_MAX_STATE_VARIABLES][QP_GL_MAX_STATE_COMPONENTS];
    bool needs_restore[QP_GL_MAX_STATE_VARIABLES];
} qp_gl_table_state;

/// Stores the host's values of `scope` in `out`, and sets those that are the same for every list.
void qp_gl_replace_table_state(const qp_gl_device *device, qp_gl_state_scope scope,
                               qp_gl_table_state *out);
void qp_gl_restore_table_state(const qp_gl_device *device, const qp_gl_table_state *state);

#endif
