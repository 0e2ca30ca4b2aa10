// Saves and restores the host's current program, and the state that glUseProgram() would destroy.
#ifndef QP_GL_PROGRAM_STATE_H
#define QP_GL_PROGRAM_STATE_H

#include "base/array.h"
#include "gl/api.h"

static constexpr int QP_GL_STAGE_COUNT = 6;

/// A zeroed struct is valid. It keeps its memory from one use to the next.
typedef struct qp_gl_program_state {
    GLuint program;
    /// If `program` is flagged for deletion, this pipeline object references it, or else GL would
    /// delete it as soon as another program is current.
    GLuint retaining_pipeline;
    bool has_paused_feedback; ///< The renderer has paused the host's transform feedback.
    GLint subroutine_counts[QP_GL_STAGE_COUNT];
    QP_ARRAY(GLuint) subroutine_indices; ///< The selected subroutines of each stage in turn.
} qp_gl_program_state;

/// Stores the host's state in `state`, after which the renderer may call glUseProgram(). A failure
/// changes no GL state.
qp_status qp_gl_save_program_state(const qp_gl_device *device, qp_gl_program_state *state);
void qp_gl_restore_program_state(const qp_gl_device *device, const qp_gl_program_state *state);

#endif
