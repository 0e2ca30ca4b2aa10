// Saves, sets and restores all GL state that the renderer changes or depends on.
#ifndef QP_GL_STATE_H
#define QP_GL_STATE_H

#include "gl/blend_state.h"
#include "gl/program_state.h"
#include "gl/state_table.h"

/// The host's state. A zeroed struct is valid, and can be used for any number of lists.
typedef struct qp_gl_state {
    qp_gl_table_state upload_table;
    bool has_draw_state; ///< The list has batches, so the remaining fields are in use.
    qp_gl_table_state draw_table;
    qp_gl_program_state program;
    qp_gl_blend_state blend;
} qp_gl_state;

void qp_gl_state_release(qp_context *ctx, qp_gl_state *state);

/// Stores the host's state in `host_state`, and sets the base state for `list`, including the view
/// origin and scissor box of `device`. A list without batches needs only the state of uploads. A
/// failure changes no GL state.
qp_status qp_gl_replace_host_state(qp_gl_device *device, const qp_gl_desc *desc,
                                   const qp_draw_list *list, qp_gl_state *host_state);
void qp_gl_restore_host_state(const qp_gl_device *device, const qp_gl_state *host_state);

/// Sets the viewport and the scissor box with which `list` is drawn into the host's framebuffer.
void qp_gl_set_view_state(const qp_gl_device *device, const qp_draw_list *list);

/// Sets the blend factors and the depth state of `batch`.
void qp_gl_set_batch_state(const qp_gl_api *gl, const qp_draw_list *list, const qp_batch *batch);

/// Sets the blend factors of `batch`. With `use_blend_color`, GL_CONSTANT_COLOR replaces the source
/// factor, which must be QP_BLEND_ONE.
void qp_gl_set_blend_factors(const qp_gl_api *gl, const qp_batch *batch, bool use_blend_color);

#endif
