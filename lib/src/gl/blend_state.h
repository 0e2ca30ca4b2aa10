// Saves and restores the state that GL keeps for each draw buffer: blending and the color mask.
#ifndef QP_GL_BLEND_STATE_H
#define QP_GL_BLEND_STATE_H

#include "gl/api.h"

typedef struct qp_gl_buffer_state {
    GLint equations[2]; ///< The equations for color and for alpha.
    GLint factors[4];   ///< The source and destination factors for color, then those for alpha.
    GLboolean is_blend_enabled, color_mask[4];
} qp_gl_buffer_state;

typedef struct qp_gl_blend_state {
    qp_gl_buffer_state buffers[QP_GL_MAX_DRAW_BUFFERS];
} qp_gl_blend_state;

/// Stores the host's state in `out`, then enables additive blending into draw buffer 0 and masks
/// every other draw buffer that is in use.
void qp_gl_replace_blend_state(const qp_gl_device *device, qp_gl_blend_state *out);
void qp_gl_restore_blend_state(const qp_gl_device *device, const qp_gl_blend_state *state);

#endif
